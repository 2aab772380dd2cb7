#include "machine/concrete/decoding.h"

#include <algorithm>
#include <bit>

namespace logicov::machine {
namespace {

using Kind = Decoded::Kind;

Kind kind_of(Op op) {
  switch (op) {
    case Op::add: return Kind::add;
    case Op::subtract: return Kind::subtract;
    case Op::multiply: return Kind::multiply;
    case Op::bit_and: return Kind::bit_and;
    case Op::bit_or: return Kind::bit_or;
    case Op::bit_xor: return Kind::bit_xor;
    case Op::resize: return Kind::resize;
    case Op::sign_extend: return Kind::sign_extend;
    default: return Kind::compute;
  }
}

/// See `Kind::compare`.
std::uint32_t true_orders(Op op) {
  switch (op) {
    case Op::equal: return 0b010;
    case Op::not_equal: return 0b101;
    case Op::unsigned_less:
    case Op::signed_less: return 0b001;
    case Op::unsigned_less_equal:
    case Op::signed_less_equal: return 0b011;
    default: return 0;
  }
}

class Decoder {
 public:
  Decoder(const Program& program, const Routine& routine, DecodedRoutine& decoded)
      : program_(program), routine_(routine), decoded_(decoded) {}

  Decoded decode(const Instruction& now) {
    Decoded one{Kind::general, now.operation, now.result, now.a, now.b, now.c, now.extra};
    switch (now.code) {
      case Code::compute:
      case Code::compare: decode_operation(now, one); break;
      case Code::select: one.kind = Kind::select; break;
      case Code::offset:
        one.kind = Kind::offset;
        one.c = now.alignment;
        break;
      case Code::load: decode_access(now, Kind::load_byte, one); break;
      case Code::store: decode_access(now, Kind::store_byte, one); break;
      case Code::check: one.kind = Kind::check; break;
      case Code::enter: one.kind = Kind::enter; break;
      case Code::begin: one.kind = Kind::begin; break;
      case Code::clause:
        one.kind = Kind::clause;
        one.constant = program_.unit.probes[static_cast<ProbeId>(now.extra)].clause;
        break;
      case Code::decided: one.kind = Kind::decided; break;
      case Code::cases:
        one.kind = Kind::cases;
        one.constant = add_table([&](Word value) {
          return index_of(probe_for(program_.unit.switches[now.extra], value, routine_.widths[now.a]));
        });
        break;
      case Code::version: one.kind = Kind::version; break;
      case Code::call:
        one.kind = Kind::call;
        if (now.a >= routine_.constants.size() || !routine_.constants[now.a].is_address) break;
        if (const std::optional<RoutineId> callee = program_.routine_at(routine_.constants[now.a].bits))
          one.constant = index_of(*callee) + 1;
        break;
      case Code::jump: one.kind = Kind::jump; break;
      case Code::branch: one.kind = Kind::branch; break;
      case Code::multiway:
        one.kind = Kind::multiway;
        one.constant = add_table([&](Word value) { return edge_for(routine_, now, value); });
        break;
      case Code::leave: one.kind = Kind::leave; break;
      default: break;
    }
    return one;
  }

  void add_edge(const Edge& first) {
    constexpr unsigned kMaxJumps = 8;
    DecodedRoutine::Edge decoded{
        .number = static_cast<std::uint32_t>(routine_.first_edge + decoded_.edges.size()),
        .first_move = static_cast<std::uint32_t>(decoded_.moves.size())};
    const Edge* edge = &first;
    for (unsigned jumps = 0; edge != nullptr; ++jumps) {
      add_moves(*edge);
      decoded.position = routine_.blocks[edge->target].start;
      const Instruction& next = routine_.code[decoded.position];
      edge = next.code == Code::jump && jumps < kMaxJumps ? &routine_.edges[next.b] : nullptr;
    }
    decoded.end_move = decoded_.moves.size();
    decoded_.edges.push_back(decoded);
  }

 private:
  /// A value that an earlier move of the same edge would overwrite is first put into a spare register.
  void add_moves(const Edge& edge) {
    const std::span<const Register> phis = routine_.list(routine_.blocks[edge.target].phis);
    std::vector<DecodedRoutine::Move> last;
    auto spare = static_cast<Register>(routine_.widths.size());
    for (Register from : routine_.list(edge.arguments).first(phis.size())) {
      if (std::ranges::count(phis.first(last.size()), from) != 0) {
        decoded_.moves.push_back({spare, from});
        from = spare++;
      }
      last.push_back({phis[last.size()], from});
    }
    std::ranges::copy_if(last, std::back_inserter(decoded_.moves),
                         [](const auto& move) { return move.to != move.from; });
    decoded_.low.resize(std::max<std::size_t>(decoded_.low.size(), spare));
  }
  void decode_operation(const Instruction& now, Decoded& one) const {
    const auto [op, width, from] = now.operation;
    if (width > 64 || from > 64) return;
    if (now.code == Code::compare) {
      one.c = true_orders(op);
      one.kind = one.c != 0 ? Kind::compare : Kind::general;
      one.constant = op == Op::unsigned_less || op == Op::unsigned_less_equal ? 0 : sign_bit(from);
      return;
    }
    one.kind = kind_of(op);
    one.constant = mask_of(width);
    const Instruction& next = *(&now + 1);
    if (op >= Op::signed_add_overflows && op <= Op::signed_multiply_overflows && next.code == Code::check &&
        next.a == now.result && next.b < routine_.constants.size() && routine_.constants[next.b].bits == 1)
      one.kind = Kind::no_overflow;
  }

  void decode_access(const Instruction& now, Kind of_byte, Decoded& one) const {
    const unsigned width = now.operation.width;
    if (program_.unit.target.is_big_endian || now.extra != 0 || width < 8 || width > 64 ||
        !std::has_single_bit(width))
      return;
    one.kind = static_cast<Kind>(static_cast<int>(of_byte) + std::countr_zero(width / 8));
    one.c = now.alignment;
  }

  template <class Choice>
  std::size_t add_table(Choice choice) {
    DecodedRoutine::Table& table = decoded_.tables.emplace_back();
    for (std::size_t value = 0; value < table.size(); ++value) table[value] = choice(value);
    return decoded_.tables.size() - 1;
  }

  const Program& program_;
  const Routine& routine_;
  DecodedRoutine& decoded_;
};

}  // namespace

DecodedRoutine::DecodedRoutine(const Program& program, const Routine& routine)
    : is_plain(routine.kind == Routine::Kind::defined && routine.contracts.empty() && !routine.assumption &&
               !routine.is_variadic && routine.restricted == 0),
      low(routine.widths.size()) {
  Decoder decoder(program, routine, *this);
  for (const Instruction& instruction : routine.code) code.push_back(decoder.decode(instruction));
  for (const machine::Edge& edge : routine.edges) decoder.add_edge(edge);
  rest.resize(low.size());
  for (Register index = 0; index < routine.constants.size(); ++index)
    Registers{low.data(), rest.data()}.set(index, Datum::of(routine.constants[index], routine.widths[index]));
}

std::uint32_t edge_for(const Routine& routine, const Instruction& multiway, Word value) {
  const std::span<const Edge> cases(&routine.edges[multiway.b] + 1, multiway.c);
  const auto edge = std::ranges::find(cases, value, &Edge::value);
  return edge == cases.end() ? multiway.b : multiway.b + 1 + (edge - cases.begin());
}

ProbeId probe_for(const Switch& statement, Word value, unsigned width) {
  const auto label =
      std::ranges::find_if(statement.cases, [&, mask = mask_of(width)](const Switch::Case& option) {
        return ((value - option.low) & mask) <= ((option.high - option.low) & mask);
      });
  return label == statement.cases.end() ? statement.otherwise : label->probe;
}

}  // namespace logicov::machine
