// What a random program and its driver share.
#pragma once

#ifdef __AVR__
#define REGISTERS 0x3000u
#else
#include <fenv.h>
#include <pthread.h>
#define REGISTERS 0x30003000u
extern pthread_mutex_t mutex;
#endif

#define LAST_BYTE (sizeof(unsigned) - 1)
#define CONTROL (*(volatile unsigned*)REGISTERS)
#define DEVICE ((struct device*)(REGISTERS + 0x10))
#define OFFSET_OF(type, member) ((unsigned long)&((type*)0)->member)
#define CONTAINER_OF(pointer, type, member) ((type*)((char*)(pointer) - OFFSET_OF(type, member)))

struct pair {
  unsigned low, high;
};

struct link {
  unsigned mark;
};

struct node {
  unsigned value;
  struct pair pair;
  struct link link;
  struct node* next;
  unsigned small : 3;
};

union word {
  unsigned whole;
  unsigned char bytes[sizeof(unsigned)];
};

union fields {
  struct {
    unsigned char low : 3, high : 5;
  } bits;
  unsigned char whole;
};

struct device {
  volatile unsigned status, data;
};

typedef void Callback(void);

// No pointer is null. Any two may overlap where their types allow, and `link` lies in a node.
typedef unsigned Subject(unsigned char a, signed char b, unsigned* p, unsigned* q, struct node* n,
                         struct link* link, union word* u, Callback* callback);

// The program defines these.
extern unsigned global, table[4];
extern volatile unsigned sensor;
extern unsigned guarded;  // Belongs to whoever holds `mutex`.
extern unsigned lent;     // Belongs to the other thread while `is_lent`.
extern unsigned is_lent;
extern unsigned polled;  // An interrupt writes it, so the program reads it after a barrier.
void set_hidden(unsigned value);
void on_tick(void);

// The driver defines these.
extern unsigned external;
extern volatile struct pair clock_pair;
extern volatile union word status_word;
unsigned stub_read(void);
void stub_write(unsigned* target);
void stub_visit(struct node* node);
void stub_keep(unsigned* target);
void stub_subscribe(Callback* listener);
