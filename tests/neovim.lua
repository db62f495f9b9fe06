-- Runs in Neovim after the manual's lines, in a copy of the reference world. tests/neovim.py starts it.

local function wait_until(what, is_done)
  assert(vim.wait(30000, is_done, 20), "waited in vain for " .. what)
end

local function errors()
  return vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR })
end

local function put_cursor_on(word)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(word) > 0, word)
end

vim.cmd.edit("content/items/tools/iron-sword.mdx")
wait_until("the server", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) > 0
end)

-- A diagnostic, on text that is not saved and has an emoji before the mistake.
put_cursor_on("pine-resin")
local row, original = vim.fn.line("."), vim.api.nvim_get_current_line()
local wrong = "  - { amount: 1, item: 🔥, nope: 1 }"
vim.api.nvim_set_current_line(wrong)
wait_until("two errors", function()
  return #errors() == 2
end)
for _, found in ipairs(errors()) do
  local word = ({ ["dangling-ref"] = "🔥", ["unknown-field"] = "nope" })[found.code]
  assert(found.lnum == row - 1 and wrong:sub(found.col + 1, found.end_col) == word, vim.inspect(found))
end

-- A completion, on a line that does not parse, chosen from Neovim's own menu.
vim.api.nvim_set_current_line("  - { item: pine-re")
local typed = false
local timer = assert(vim.uv.new_timer())
timer:start(50, 50, vim.schedule_wrap(function()
  if not typed and vim.fn.pumvisible() == 1 then
    typed = true
    vim.api.nvim_input("<C-n><C-y> }<Esc>")
  end
end))
vim.o.completeopt = "menuone,noselect"
vim.api.nvim_feedkeys(vim.keycode("A<C-x><C-o>"), "x!", false)
timer:stop()
assert(vim.api.nvim_get_current_line() == original, vim.api.nvim_get_current_line())
wait_until("the errors to go", function()
  return #errors() == 0
end)

-- A definition.
put_cursor_on("iron-ingot")
vim.lsp.buf.definition()
wait_until("the ingot's page", function()
  return vim.fn.expand("%:t") == "iron-ingot.mdx"
end)

-- A rename.
vim.lsp.buf.rename("iron-bar")
wait_until("the page to move", function()
  return vim.fn.expand("%:t") == "iron-bar.mdx"
end)
vim.cmd.wall()
wait_until("the errors to go", function()
  return #errors() == 0
end)
