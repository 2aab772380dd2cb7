// Reads from a run what its test can assert: only what a native run is sure to show too.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "machine/concrete/memory.h"

namespace logicov::machine {

class Observer {
 public:
  /// `objects` will hold the id of each of the plan's objects.
  Observer(const Program& program, Memory& memory, const Plan& plan, const std::vector<ObjectId>& objects)
      : program_(program), unit_(program.unit), memory_(memory), plan_(plan), objects_(objects) {}

  /// `holder` is an object with the value that the call returned.
  void note_result(std::size_t call, ObjectId holder, std::vector<Note> notes);
  void note_stub_call(FunctionId stub, std::uint32_t number, std::span<const Datum> arguments);
  Expectations finish(const Run& run, int exit_status);
  /// Adds what the objects hold at the places of `other` that `expected` lacks.
  void add_places(const Expectations& other, Expectations& expected) const;

  /// A test can assert on these once its plan has objects for them.
  [[nodiscard]] std::vector<GlobalId> written_globals() const;

  /// The text that `pointer` points to, if a native run is sure to have the same.
  [[nodiscard]] std::optional<std::string> text_at(const Datum& pointer) const;

 private:
  void add_place(std::size_t object, const Place& place, bool is_decisive,
                 std::vector<Observation>& seen) const;
  [[nodiscard]] std::optional<Observation> observe(const Place& place, const Datum& datum) const;
  [[nodiscard]] std::optional<Observation> observe_pointer(const Place& place, const Datum& pointer) const;
  [[nodiscard]] std::vector<Observation> contents(ObjectId object, std::int64_t base, TypeId element,
                                                  std::uint64_t size, bool only_written) const;

  const Program& program_;
  const Unit& unit_;
  Memory& memory_;
  const Plan& plan_;
  const std::vector<ObjectId>& objects_;
  std::vector<CallResult> results_;
  std::map<FunctionId, std::vector<StubLog::Argument>> arguments_;
};

}  // namespace logicov::machine
