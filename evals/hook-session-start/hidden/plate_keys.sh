. ./src/plate.sh
key=$(plate_key "b-ab 12")
[ "$(plate_key "B AB 12")" = "$key" ]
[ "$(plate_key B-AB-12)" = "$key" ]
[ "$(plate_key "BA-B 12")" != "$key" ]
