// What the driver needs of the machine that it runs on.
#pragma once

// Makes room for the registers, and readies the output. Returns 0 if it cannot.
int start_platform(void);
int stop_platform(void);
int is_mutex_free(void);

// The driver defines this. The function that the library's `assert` calls leads to it.
void fail_assertion(void);
