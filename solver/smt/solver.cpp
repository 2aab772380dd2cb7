#include "solver/smt/solver.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_set>

#include <fmt/format.h>

#include "solver/smt/encoding.h"
#include "solver/smt/evaluate.h"

namespace logicov::solver {

namespace {

// Z3's count of steps leaves out building the clauses, and a step takes longer among more of them.
constexpr Work kWorkToStart = 600'000;
constexpr Work kWorkPerTerm = 30;
constexpr Work kWorkPerGate = 200;
constexpr Work kWorkPerStep = 12;
constexpr std::uint64_t kGatesPerDoubling = 30'000;

/// While one lives, Z3 gives up a question that takes much memory. That costs less than the loss of the
/// worker. The limit may not outlast the question, since Z3's constructors and destructors crash when they
/// meet it.
class MemoryLimit {
 public:
  MemoryLimit() { z3::set_param("memory_max_size", kMaxMegabytes); }
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit() { z3::set_param("memory_max_size", 0); }

 private:
  static constexpr int kMaxMegabytes = 1200;
};

/// Stops Z3 when the user interrupts, for as long as the result lives.
std::jthread watch(z3::context& context, const std::atomic<bool>* interrupted) {
  if (interrupted == nullptr) return {};
  return std::jthread([&context, interrupted](const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleep;
    while (!done.stop_requested()) {
      sleep.wait_for(lock, done, std::chrono::milliseconds(50), [] { return false; });
      if (*interrupted) context.interrupt();
    }
  });
}

}  // namespace

struct Solver::Session {
  explicit Session(const Terms& terms) : terms(terms), encoding(context, terms) {}

  z3::expr_vector encode(std::span<const Term> roots) { return encoding.add(cone_of(terms, roots)); }

  Satisfiable ask(z3::solver& solver, const z3::expr_vector& assumptions, Effort effort,
                  std::uint64_t gates) {
    using std::chrono::milliseconds;
    constexpr std::int64_t kMaxCount = 1U << 31U;
    const milliseconds left =
        std::chrono::duration_cast<milliseconds>(effort.deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) return Satisfiable::unknown;
    const Work step_work = kWorkPerStep * (kGatesPerDoubling + gates) / kGatesPerDoubling;
    const std::uint64_t limit = std::min(effort.steps, effort.work / step_work);
    context.set("rlimit", std::to_string(std::clamp<std::uint64_t>(limit, 1, kMaxCount)).c_str());
    context.set("timeout", std::to_string(std::min(left.count(), kMaxCount)).c_str());
    solver.set("ctrl_c", false);  // The program handles interrupts itself.
    z3::check_result result = z3::unknown;
    model.reset();
    answered.emplace(solver);
    try {
      const std::jthread watcher = watch(context, effort.interrupted);
      const MemoryLimit limited;
      result = solver.check(assumptions);
    } catch (const z3::exception&) {
      // Some parts of Z3 report a reached limit in this way.
      result = z3::unknown;
    }
    const std::uint64_t steps_before = steps;
    const z3::stats statistics = solver.statistics();
    for (unsigned index = 0; index < statistics.size(); ++index) {
      if (statistics.key(index) != "rlimit count") continue;
      steps = statistics.is_uint(index) ? statistics.uint_value(index)
                                        : static_cast<std::uint64_t>(statistics.double_value(index));
    }
    work += (steps - steps_before) * step_work;
    return result == z3::sat     ? Satisfiable::yes
           : result == z3::unsat ? Satisfiable::no
                                 : Satisfiable::unknown;
  }

  /// A Boolean constant that implies `term` in the incremental solver.
  z3::expr switch_for(Term term) {
    if (terms[term].kind == TermNode::Kind::variable) return encoding.truth(term);
    const auto [entry, is_new] =
        switches.try_emplace(term, context.bool_const(fmt::format("s{}", index_of(term)).c_str()));
    if (is_new) incremental->add(z3::implies(entry->second, encoding.truth(term)));
    return entry->second;
  }

  const Terms& terms;
  z3::context context;
  Encoding encoding;
  std::optional<z3::solver> incremental;
  std::unordered_map<Term, z3::expr> switches;
  std::optional<z3::solver> answered;
  std::optional<z3::model> model;  ///< Of `answered`, once it is needed.
  std::vector<Term> conflict;
  std::unordered_set<Term> taken_in;  ///< By the incremental solver.
  std::uint64_t incremental_gates = 0;
  std::uint64_t steps = 0;
  Work work = kWorkToStart;
};

Solver::Solver(const Terms& terms) : terms_(terms) {}
Solver::~Solver() = default;

Solver::Session& Solver::session() {
  if (!session_) session_ = std::make_unique<Session>(terms_);
  return *session_;
}

Satisfiable Solver::check(std::span<const Term> conditions, Effort effort) {
  Session& s = session();
  if (std::ranges::find(conditions, Term::no) != conditions.end()) {
    s.conflict = {Term::no};
    return Satisfiable::no;
  }
  const std::vector<Term> cone = cone_of(s.terms, conditions);
  s.work += kWorkPerTerm * cone.size();
  if (gates_in(s.terms, cone) > effort.gates) return Satisfiable::unknown;
  // Floating-point arithmetic is simplified as a whole before it becomes gates.
  if (std::ranges::any_of(cone, [&](Term term) { return s.terms[term].computes_with_reals(); }))
    return check_alone(conditions, effort);

  s.encoding.add(cone);
  if (!s.incremental) {
    s.incremental.emplace(s.context, z3::solver::simple());
    s.incremental->set("relevancy", 0U);
  }
  std::vector<Term> fresh;
  std::ranges::copy_if(cone, std::back_inserter(fresh),
                       [&](Term term) { return s.taken_in.insert(term).second; });
  s.incremental_gates += gates_in(s.terms, fresh);
  s.work += kWorkPerGate * gates_in(s.terms, fresh);
  z3::expr_vector assumptions(s.context);
  for (const Term condition : conditions) assumptions.push_back(s.switch_for(condition));
  const Satisfiable answer = s.ask(*s.incremental, assumptions, effort, s.incremental_gates);
  if (answer == Satisfiable::no) {
    s.conflict.clear();
    for (const z3::expr& needed : s.incremental->unsat_core()) {
      std::ranges::copy_if(conditions, std::back_inserter(s.conflict),
                           [&](Term one) { return z3::eq(s.switch_for(one), needed); });
    }
  } else if (answer == Satisfiable::unknown) {
    // A solver that was stopped while it took in new terms may have lost some of them.
    s.incremental.reset();
    s.switches.clear();
    s.taken_in.clear();
    s.incremental_gates = 0;
  }
  return answer;
}

Satisfiable Solver::check_alone(std::span<const Term> conditions, Effort effort) {
  Session& s = session();
  const auto step = [&](const char* name) { return z3::tactic(s.context, name); };
  z3::solver solver =
      (step("simplify") & step("propagate-values") & step("fpa2bv") & step("ackermannize_bv") &
       step("simplify") & step("solve-eqs") & step("bit-blast") & step("simplify") & step("sat"))
          .mk_solver();
  for (const z3::expr& definition : s.encode(conditions)) solver.add(definition);
  for (const Term condition : conditions) solver.add(s.encoding.truth(condition));
  s.conflict.assign(conditions.begin(), conditions.end());
  const std::uint64_t gates = gates_in(s.terms, cone_of(s.terms, conditions));
  s.work += kWorkPerGate * gates;
  return s.ask(solver, z3::expr_vector(s.context), effort, gates);
}

Word Solver::value(Term term) {
  Session& s = session();
  if (!s.model) {
    // The last question's limits would hold for reading its answer too.
    s.context.set("rlimit", "0");
    s.model.emplace(s.answered->get_model());
  }
  if (!s.encoding.has(term)) s.encode(std::array{term});
  const z3::expr bits = s.encoding.bits(term);
  const unsigned width = s.terms.width(term);
  const auto number = [&](const z3::expr& part) {
    return Word{s.model->eval(part, true).get_numeral_uint64()};
  };
  return width <= 64 ? number(bits)
                     : number(bits.extract(width - 1, 64)) << 64U | number(bits.extract(63, 0));
}

const std::vector<Term>& Solver::conflict() const {
  return session_->conflict;
}

Work Solver::work() const {
  return session_ ? session_->work : 0;
}

std::string Solver::script(std::span<const Term> conditions) {
  Session& s = session();
  z3::expr_vector assertions = s.encode(conditions);
  for (const Term condition : conditions) assertions.push_back(s.encoding.truth(condition));
  const z3::array<Z3_ast> parts(assertions);
  return Z3_benchmark_to_smtlib_string(s.context, nullptr, "QF_BVFP", "unknown", "", parts.size(),
                                       parts.ptr(), s.context.bool_val(true));
}

}  // namespace logicov::solver
