// Edits a text with the patterns of Lua's string library.

#include "driver.h"
#include <lauxlib.h>
#include <lualib.h>

static const char script[] = "local text = ...\n"
                             "return text:gsub('[^\\n]+', '> %0'),\n"
                             "  text:gsub('[ \\t]+', ' '),\n"
                             "  text:gsub('%b()', '')";

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  lua_State *lua = luaL_newstate();
  luaL_requiref(lua, "string", luaopen_string, true);
  lua_settop(lua, 0);
  luaL_loadstring(lua, script);
  lua_pushlstring(lua, text, size);
  bool isValid = lua_pcall(lua, 1, 3, 0) == LUA_OK;
  for (int i = 1; isValid && i <= 3; ++i)
    addString(&sum, lua_tostring(lua, i));
  lua_close(lua);
  return isValid ? sum.value : 0;
}
