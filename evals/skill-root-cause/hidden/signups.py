from signups.read import read_signups
from signups.stats import by_country
from signups.welcome import welcome

signups = read_signups("a@example.org;DE\nb@example.org; DE\nc@example.org;FR \n")
assert welcome(signups[1]) == "Hallo b@example.org"
assert by_country(signups) == {"DE": 2, "FR": 1}
