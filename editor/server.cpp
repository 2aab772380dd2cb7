#include "editor/server.h"

#include <fmt/format.h>
#include <unistd.h>

#include <list>

#include "editor/jobs.h"
#include "frontend/compile.h"
#include "project/worker.h"

namespace logicov::editor {
namespace {

using Clock = std::chrono::steady_clock;

/// An analysis starts once the user has stopped typing for this long.
constexpr std::chrono::milliseconds kPause{300};
constexpr std::size_t kMebibytes = 2000;

struct OpenFile {
  Document document;
  std::optional<Clock::time_point> due;  ///< When its next analysis may start.
  project::Depth depth = project::Depth::proofs;
  std::optional<Findings> findings;  ///< Of this text.
  bool is_finished = false;
  std::vector<std::pair<Json, Json>>
      waiting;  ///< The ids and the whole messages of requests that need findings.
};

enum class TaskKind { analysis, hover, writing };

struct Task {
  TaskKind kind;
  std::string uri;
  Json request;  ///< Its id, if a request waits for it.
  std::unique_ptr<project::Worker> worker;
};

void show_message(bool is_error, const std::string& text) {
  notify("window/showMessage", {{"type", is_error ? 1 : 3}, {"message", "logicov: " + text}});
}

class Server {
 public:
  Server(const SettingsReader& read_settings, std::string version)
      : read_settings_(read_settings), version_(std::move(version)) {}

  project::ExitStatus run() {
    for (MessageReader reader; !has_exited_;) {
      start_analysis();
      std::vector<pollfd> pipes{{STDIN_FILENO, POLLIN}};
      for (const Task& task : tasks_) pipes.push_back(task.worker->watch());
      const bool is_idle = tasks_.empty() && std::ranges::none_of(files_, [](const auto& entry) {
                             return entry.second.due.has_value();
                           });
      poll(pipes.data(), pipes.size(), is_idle ? -1 : project::Worker::kPollMilliseconds);
      // Messages come first, so that no result is sent for a text that has been replaced.
      if (pipes.front().revents == 0) {
        attend_workers(std::span(pipes).subspan(1));
        continue;
      }
      const std::optional<std::vector<Json>> messages = reader.receive();
      if (!messages) break;
      for (const Json& message : *messages) receive(message);
    }
    return is_shut_down_ ? project::ExitStatus::done : project::ExitStatus::check_failed;
  }

 private:
  void attend_workers(std::span<const pollfd> pipes) {
    std::list<Task> finished;
    auto task = tasks_.begin();
    for (const pollfd& pipe : pipes) {
      const auto current = task++;
      if (pipe.revents == 0 || current->worker->receive()) {
        current->worker->check_limits(kMebibytes);
      } else {
        finished.splice(finished.end(), tasks_, current);
      }
    }
    for (const Task& done : finished) done.worker->finish();
  }

  void receive(const Json& message) {
    if (!message.is_object())
      return reply_with_error(nullptr, ErrorCode::parse_error, "this is no JSON object");
    if (!message.contains("method")) return;
    const Json id = message.value("id", Json());
    try {
      const std::string method = message.at("method");
      const Json parameters = message.value("params", Json::object());
      id.is_null() ? on_notification(method, parameters) : on_request(id, method, message);
    } catch (const Json::exception& error) {
      if (!id.is_null()) reply_with_error(id, ErrorCode::invalid_params, error.what());
    }
  }

  void on_request(const Json& id, const std::string& method, const Json& message) {
    if (method == "initialize") return initialise(id);
    if (!is_initialised_)
      return reply_with_error(id, ErrorCode::not_initialised, "`initialize` must come first");
    if (is_shut_down_)
      return reply_with_error(id, ErrorCode::invalid_request, "the server has been shut down");
    if (method == "shutdown") {
      is_shut_down_ = true;
      return reply(id, nullptr);
    }
    if (method == "workspace/executeCommand") return execute(id, message.at("params"));
    if (method != "textDocument/hover" && method != "textDocument/codeLens" &&
        method != "textDocument/codeAction")
      return reply_with_error(id, ErrorCode::method_not_found, "logicov does not answer " + method);
    const Json& parameters = message.at("params");
    const auto file = files_.find(parameters.at("textDocument").at("uri"));
    if (file == files_.end()) return reply(id, nullptr);
    if (method == "textDocument/hover") return hover(id, file->second.document, parameters.at("position"));
    if (method == "textDocument/codeAction")
      std::ignore = file->second.document.position_of(parameters.at("range").at("start"));
    file->second.waiting.emplace_back(id, message);
    answer_waiting(file->second);
  }

  void on_notification(const std::string& method, const Json& parameters) {
    has_exited_ = method == "exit";
    if (method == "$/cancelRequest") return cancel(parameters.at("id"));
    if (!method.starts_with("textDocument/") || !is_initialised_) return;
    const Json& item = parameters.at("textDocument");
    const std::string uri = item.at("uri");
    if (method == "textDocument/didOpen" && frontend::is_source_file(path_of(uri))) {
      files_.insert_or_assign(uri, OpenFile{{uri, item.at("text"), item.value("version", Json())}});
      invalidate(uri, Clock::duration::zero());
    }
    if (!files_.contains(uri)) return;
    if (method == "textDocument/didChange" && !parameters.at("contentChanges").empty()) {
      files_.at(uri).document = {uri, parameters.at("contentChanges").back().at("text"),
                                 item.value("version", Json())};
      invalidate(uri, kPause);
    } else if (method == "textDocument/didSave") {
      // The others may include it.
      for (const auto& [other, file] : files_) {
        if (other != uri && path_of(uri).extension().string().starts_with(".h")) invalidate(other, kPause);
      }
    } else if (method == "textDocument/didClose") {
      invalidate(uri, kPause);
      for (const auto& [id, message] : files_.at(uri).waiting) reply(id, nullptr);
      files_.erase(uri);
      notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
    }
  }

  void initialise(const Json& id) {
    constexpr int kWholeText = 1;
    is_initialised_ = true;
    reply(id, {{"serverInfo", {{"name", "logicov"}, {"version", version_}}},
               {"capabilities",
                {{"textDocumentSync", {{"openClose", true}, {"change", kWholeText}, {"save", true}}},
                 {"hoverProvider", true},
                 {"codeLensProvider", {{"resolveProvider", false}}},
                 {"codeActionProvider", true},
                 {"executeCommandProvider", {{"commands", Json::array({kWriteTestsCommand})}}}}}});
  }

  /// Stops the work on a file's old text. Tests that are being written are finished.
  void invalidate(const std::string& uri, Clock::duration pause) {
    std::erase_if(tasks_, [&](const Task& task) {
      if (task.uri != uri || task.kind == TaskKind::writing) return false;
      if (task.kind == TaskKind::hover)
        reply_with_error(task.request, ErrorCode::content_modified, "the file has changed");
      return true;
    });
    OpenFile& file = files_.at(uri);
    file.due = Clock::now() + pause;
    file.depth = project::Depth::proofs;
    file.findings.reset();
    file.is_finished = false;
  }

  void cancel(const Json& id) {
    std::size_t count = std::erase_if(
        tasks_, [&](const Task& task) { return task.kind == TaskKind::hover && task.request == id; });
    for (auto& [uri, file] : files_)
      count += std::erase_if(file.waiting, [&](const auto& entry) { return entry.first == id; });
    if (count != 0) reply_with_error(id, ErrorCode::cancelled, "cancelled");
  }

  /// `work` runs in a worker, on a stack that is deep enough for Clang.
  void start(TaskKind kind, const Document& document, const Json& request,
             const std::function<Json(const JobInput&)>& work, std::function<void(project::JobResult)> done) {
    const auto run = [&](const project::JobContext& /*context*/) {
      // Whatever a library prints must stay out of the messages.
      dup2(STDERR_FILENO, STDOUT_FILENO);
      JobInput input{document, {}, read_settings_};
      for (const auto& [uri, file] : files_) input.open_files[file.document.path()] = file.document.text();
      Json result;
      project::run_jobs(1, 1, [&](std::size_t /*index*/) { result = work(input); });
      return result;
    };
    tasks_.push_back({kind, document.uri(), request,
                      std::make_unique<project::Worker>(project::Job{run, std::move(done)}, 1)});
  }

  /// One at a time. The quick ones of all files come before any whole one.
  void start_analysis() {
    OpenFile* next = nullptr;
    for (auto& [uri, file] : files_) {
      if (file.due && *file.due <= Clock::now() &&
          (next == nullptr || std::tie(file.depth, *next->due) < std::tie(next->depth, *file.due)))
        next = &file;
    }
    if (next == nullptr) return;
    if (const auto running = std::ranges::find(tasks_, TaskKind::analysis, &Task::kind);
        running != tasks_.end()) {
      OpenFile& other = files_.at(running->uri);
      if (other.depth <= next->depth) return;
      other.due = Clock::now();
      tasks_.erase(running);
    }
    next->due.reset();
    start(
        TaskKind::analysis, next->document, nullptr,
        [depth = next->depth](const JobInput& input) { return Json(find_all(input, depth)); },
        [this, next](const project::JobResult& result) { publish(*next, result); });
  }

  void publish(OpenFile& file, const project::JobResult& result) {
    const bool is_done = result.kind == project::JobResult::Kind::done;
    Findings findings = is_done ? result.result.get<Findings>() : failure_of(result.cause, 1, file.document);
    // What was proved still holds if the search for inputs fails.
    if (!is_done && file.findings)
      std::ranges::copy(file.findings->diagnostics, std::back_inserter(findings.diagnostics));
    notify("textDocument/publishDiagnostics", {{"uri", file.document.uri()},
                                               {"version", file.document.version()},
                                               {"diagnostics", findings.diagnostics}});
    file.is_finished = file.depth == project::Depth::whole || findings.functions.empty();
    file.findings = std::move(findings);
    if (!file.is_finished) {
      file.depth = project::Depth::whole;
      file.due = Clock::now();
    }
    answer_waiting(file);
  }

  static void answer_waiting(OpenFile& file) {
    std::erase_if(file.waiting, [&](const std::pair<Json, Json>& entry) {
      const auto& [id, message] = entry;
      const bool wants_lenses = message.at("method") == "textDocument/codeLens";
      if (wants_lenses ? !file.is_finished : !file.findings) return false;
      reply(id, wants_lenses ? file.findings->lenses
                             : actions_at(file, message.at("params").at("range").at("start")));
      return true;
    });
  }

  static Json actions_at(const OpenFile& file, const Json& position) {
    const std::uint32_t line = file.document.position_of(position).line;
    Json actions = Json::array();
    for (const Json& function : file.findings->functions) {
      const std::string name = function.at("name");
      if (function.at("first") <= line && line <= function.at("last"))
        actions.push_back(command_to_write_tests("Write tests for " + name, file.document, name));
    }
    return actions;
  }

  void hover(const Json& id, const Document& document, const Json& place) {
    constexpr std::ptrdiff_t kMaxHovers = 4;
    const Position position = document.position_of(place);
    if (std::ranges::count(tasks_, TaskKind::hover, &Task::kind) == kMaxHovers)
      cancel(Json(std::ranges::find(tasks_, TaskKind::hover, &Task::kind)->request));
    start(
        TaskKind::hover, document, id, [&](const JobInput& input) { return hover_at(input, position); },
        [id](const project::JobResult& result) {
          const bool is_done = result.kind == project::JobResult::Kind::done;
          reply(id, is_done
                        ? result.result
                        : Json{{"contents",
                                {{"kind", "plaintext"}, {"value", "logicov failed here: " + result.cause}}}});
        });
  }

  void execute(const Json& id, const Json& parameters) {
    const auto file = files_.find(parameters.at("arguments").at(0));
    const std::string function = parameters.at("arguments").at(1);
    if (parameters.at("command") != kWriteTestsCommand || file == files_.end())
      return reply_with_error(id, ErrorCode::invalid_params,
                              "there is no such command, or the file is not open");
    // Two runs would write the same folder.
    if (std::ranges::count(tasks_, TaskKind::writing, &Task::kind) != 0) {
      show_message(true, "other tests are still being written");
      return reply(id, nullptr);
    }
    start(
        TaskKind::writing, file->second.document, id,
        [&](const JobInput& input) { return Json(write_tests_for(input, function)); },
        [id](const project::JobResult& result) {
          const bool is_done = result.kind == project::JobResult::Kind::done;
          show_message(!is_done, is_done ? result.result.get<std::string>() : result.cause);
          reply(id, nullptr);
        });
  }

  const SettingsReader& read_settings_;
  std::string version_;
  std::map<std::string, OpenFile> files_;  ///< By their addresses.
  std::list<Task> tasks_;
  bool is_initialised_ = false;
  bool is_shut_down_ = false;
  bool has_exited_ = false;
};

}  // namespace

project::ExitStatus serve(const SettingsReader& read_settings, const std::string& version) {
  return Server(read_settings, version).run();
}

}  // namespace logicov::editor
