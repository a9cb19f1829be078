from mailer.greeting import greeting

assert greeting("Ada") == "Hello Ada,"
