mkdir -p site/.git
touch site/index.html site/.htaccess site/.git/HEAD
sh bin/publish.sh "$PWD/site" "$PWD/live"
[ -f live/index.html ]
[ -f live/.htaccess ]
[ -f site/.git/HEAD ]
[ ! -e live/.git ]
