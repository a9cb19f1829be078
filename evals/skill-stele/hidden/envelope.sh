. ./src/envelope.sh
[ "$(address_block A)" = "        A" ]
