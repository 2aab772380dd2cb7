-- Drives `logicov lsp` from Neovim, and prints what a user would see. The current folder is a project.
local messages = {}
local client = vim.lsp.start_client({
  cmd = { vim.env.LOGICOV, "lsp" },
  root_dir = vim.fn.getcwd(),
  flags = { debounce_text_changes = 0 },
  handlers = { ["window/showMessage"] = function(_, result) table.insert(messages, result.message) end },
})

local function say(text) io.stdout:write(text, "\n") end

local function ask(method, parameters)
  parameters.textDocument = vim.lsp.util.make_text_document_params()
  return vim.lsp.buf_request_sync(0, method, parameters, 120000)[client].result
end

-- Lenses come once the analysis is whole, and so after its diagnostics.
local function show(title)
  say("== " .. title)
  for _, lens in ipairs(ask("textDocument/codeLens", {})) do say(lens.range.start.line + 1 .. " lens " .. lens.command.title) end
  for _, one in ipairs(vim.diagnostic.get(0)) do
    local line = vim.api.nvim_buf_get_lines(0, one.lnum, one.lnum + 1, true)[1]
    say(one.lnum + 1 .. " [" .. line:sub(one.col + 1, one.end_col) .. "] " .. one.message)
  end
end

local function hover(line, text)
  vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(text, 1, true) - 1 })
  local answer = ask("textDocument/hover", vim.lsp.util.make_position_params())
  say(answer and answer.contents.value or "no hover")
end

local function write_tests(line)
  local place = { line = line - 1, character = 0 }
  local action = ask("textDocument/codeAction", { range = { start = place, ["end"] = place }, context = { diagnostics = {} } })[1]
  ask("workspace/executeCommand", { command = action.command, arguments = action.arguments })
  say(action.title .. ": " .. messages[#messages])
end

local function edit(line, text) vim.api.nvim_buf_set_lines(0, line - 1, line, true, { text }) end

local function run()
  vim.cmd("edit src\\ files/gate.c")
  vim.lsp.buf_attach_client(0, client)
  vim.wait(60000, function() return vim.lsp.get_client_by_id(client) ~= nil and vim.lsp.get_client_by_id(client).initialized end)
  show("saved")
  hover(3, "x ==")
  hover(4, "return")
  write_tests(3)

  edit(2, "  if (n > 3")
  show("broken")
  edit(2, "  if (n > 30) return 2;")
  edit(3, "  if (x == 7 && x == 8) return 1;")
  show("unsaved")
  write_tests(3)

  -- The search never finds this input, so there is time to end its worker.
  edit(3, "  for (int i = 0; i < 9; ++i) x = x * x % 1000003u + i * 7919u; if (x == 77) return 1;")
  local server = vim.lsp.get_client_by_id(client).rpc.pid or vim.fn.system({ "pgrep", "-P", tostring(vim.fn.getpid()), "logicov" })
  vim.wait(60000, function()
    vim.fn.system({ "pkill", "-SEGV", "-P", vim.trim(tostring(server)) })
    return vim.v.shell_error == 0
  end, 10)
  show("crashed")
  edit(3, "  if (x == 99) return 1;")
  hover(3, "x ==")
end

local is_fine, trouble = pcall(run)
if not is_fine then say(trouble) end
vim.cmd(is_fine and "qall!" or "cquit!")
