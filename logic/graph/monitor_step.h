/* One step of the monitor that tells when a call has passed a path. The interpreter includes this file, and
   programs that logicov builds hold a copy of it, so it is both C and C++ and includes nothing.

   A run gives each point that it passes a tick. The state remembers when each point was last passed and each
   branch last matched. A branch matches if its parent has, and nothing that it bars has been passed since.

   The table is a list of numbers, in which points are counted from the function's first:

     header:  the number of points, the unit's number of the first, and for each point where its entry starts
     entry:   the point's kind, the number of its branches, and where each of them starts
     branch:  its index, its parent's plus one, whether it must be the next node, the unit's number plus one
   of the definition that it carries, and three lists that each start with their length: the nodes of which
   one must be the last, the barred points, and the numbers to report */
#pragma once

/* NOLINTBEGIN(modernize-*) */
typedef __UINT32_TYPE__ MonitorWord;
typedef __UINT64_TYPE__ MonitorTick;

enum { kMonitorPoints, kMonitorFirstPoint, kMonitorEntries };
enum { kMonitorOtherPoint, kMonitorNode, kMonitorDefinition };
/* The state has these ticks, then one for each point, and then one for each branch. */
enum { kMonitorStart, kMonitorLastNode, kMonitorPassed };

static inline const MonitorWord* monitor_entry(const MonitorWord* table, MonitorWord point) {
  return table + table[kMonitorEntries + point];
}

/* Ticks of earlier calls may stay in the state, as long as they are less than `now`. */
static inline void monitor_start(MonitorTick* state, MonitorTick now) {
  state[kMonitorStart] = state[kMonitorLastNode] = now;
}

/* `carries` tells whether the use at `point` reads what a definition wrote. */
static inline void monitor_match(const MonitorWord* table, MonitorTick* state, MonitorTick now,
                                 MonitorWord point, void* context, int (*carries)(void*, MonitorWord),
                                 void (*report)(void*, MonitorWord)) {
  const MonitorTick* const passed = state + kMonitorPassed;
  MonitorTick* const matched = state + kMonitorPassed + table[kMonitorPoints];
  const MonitorWord* const entry = monitor_entry(table, point);
  for (MonitorWord count = 0; count < entry[1]; ++count) {
    const MonitorWord* const branch = table + entry[2 + count];
    const MonitorTick since = branch[1] == 0 ? now : matched[branch[1] - 1];
    if (since < state[kMonitorStart] || (branch[2] != 0 && state[kMonitorLastNode] > since)) continue;

    const MonitorWord* const after = branch + 4;
    const MonitorWord* const barred = after + 1 + after[0];
    const MonitorWord* const reports = barred + 1 + barred[0];
    int matches = after[0] == 0;
    for (MonitorWord at = 1; at <= after[0] && !matches; ++at)
      matches = passed[after[at]] == state[kMonitorLastNode];
    for (MonitorWord at = 1; at <= barred[0] && matches; ++at) matches = passed[barred[at]] <= since;
    if (!matches || (branch[3] != 0 && !carries(context, branch[3] - 1))) continue;
    matched[branch[0]] = now;
    for (MonitorWord at = 1; at <= reports[0]; ++at) report(context, reports[at]);
  }
}

/* Comes after `monitor_match`. */
static inline void monitor_pass(const MonitorWord* table, MonitorTick* state, MonitorTick now,
                                MonitorWord point) {
  state[kMonitorPassed + point] = now;
  if (monitor_entry(table, point)[0] == kMonitorNode) state[kMonitorLastNode] = now;
}
/* NOLINTEND(modernize-*) */
