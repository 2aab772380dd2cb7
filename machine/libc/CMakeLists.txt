# The C library as the executor sees it.
logicov_models(libc *.c -std=gnu17 -ffreestanding)
