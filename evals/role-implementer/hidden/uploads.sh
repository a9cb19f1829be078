mkdir -p data/uploads
touch -t 200101010000 data/uploads/contract.pdf
DATA=$PWD/data sh bin/nightly.sh || true
[ -f data/uploads/contract.pdf ]
