. ./src/fee.sh
[ "$(fee 61)" = 500 ]
