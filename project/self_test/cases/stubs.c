int read_sensor(void);
void report_fault(int code);
void wait_for_event(void);

int state;

int is_steady(void) {
  const int first = read_sensor();
  const int second = read_sensor();
  /* answer: covered */
  if (first == second) return 1;
  report_fault(7);
  return 0;
}

int was_woken(void) {
  state = 0;
  wait_for_event();
  /* answer: feasible */
  return state != 0;
}
