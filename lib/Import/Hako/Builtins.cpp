//===- Builtins.cpp - The methods of strings and built-in boxes -----------===//

#include "Builtins.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::hako;

using K = Kinds;
using B = Builtin;

// clang-format off
static constexpr Builtin builtins[] = {
  {K::String,  "length",      "",   K::Int,    B::Size},
  {K::String,  "substring",   "ie", K::String, B::Substring},
  {K::String,  "indexOf",     "tf", K::Int,    B::IndexOf},
  {K::String,  "contains",    "t",  K::Bool,   B::Contains},
  {K::String,  "concat",      "t",  K::String, B::Concat},
  {K::String,  "lastIndexOf", "t",  K::Int,    B::Call, "LastIndexOf"},
  {K::String,  "trim",        "",   K::String, B::Call, "Trim"},
  {K::String,  "replace",     "tt", K::String, B::Call, "Replace"},
  {K::String,  "toUpper",     "",   K::String, B::Call, "ToUpper"},
  {K::String,  "toLower",     "",   K::String, B::Call, "ToLower"},
  {K::String,  "split",       "t",  K::Array,  B::Call, "Split", B::ListsStrings},

  {K::Array,   "length",      "",   K::Int,    B::Size},
  {K::Array,   "get",         "v",  K::Null,   B::Get,  "", B::ReadsElement},
  {K::Array,   "set",         "vv", K::Null,   B::Set,  "", B::AddsElement},
  {K::Array,   "push",        "v",  K::Null,   B::Call, "ArrayPush", B::AddsElement},
  {K::Array,   "pop",         "",   K::Null,   B::Call, "ArrayPop", B::ReadsElement},
  {K::Array,   "indexOf",     "v",  K::Int,    B::Call, "ArrayIndexOf"},
  {K::Array,   "contains",    "v",  K::Bool,   B::Call, "ArrayContains"},
  {K::Array,   "join",        "t",  K::String, B::Call, "ArrayJoin"},
  {K::Array,   "slice",       "ie", K::Array,  B::Call, "ArraySlice"},
  {K::Array,   "sort",        "",   K::Null,   B::Call, "ArraySort"},
  {K::Array,   "reverse",     "",   K::Null,   B::Call, "ArrayReverse"},
  {K::Array,   "clear",       "",   K::Null,   B::Call, "ArrayClear"},

  {K::Map,     "length",      "",   K::Int,    B::Size},
  {K::Map,     "get",         "v",  K::String, B::Call, "MapGet", B::ReadsMapValue},
  {K::Map,     "set",         "vv", K::String, B::Call, "MapSet", B::AddsMapValue},
  {K::Map,     "has",         "v",  K::Bool,   B::Call, "MapHas"},
  {K::Map,     "delete",      "v",  K::String, B::Call, "MapDelete"},
  {K::Map,     "clear",       "",   K::String, B::Call, "MapClear"},
  {K::Map,     "keys",        "",   K::Array,  B::Call, "MapKeys", B::ListsStrings},
  {K::Map,     "values",      "",   K::Array,  B::Call, "MapValues", B::ListsMapValues},

  {K::File,    "open",        "tm", K::Bool,   B::Open},
  {K::File,    "read",        "",   K::String, B::Call, "FileRead"},
  {K::File,    "close",       "",   K::Null,   B::Call, "FileClose"},

  {K::Console, "log",         "t",  K::Null,   B::Print},
};
// clang-format on

const Builtin *Builtin::find(Kinds::Bits receiver, StringRef name,
                             unsigned numArguments) {
  name = llvm::StringSwitch<StringRef>(name)
             .Cases({"size", "len"}, "length")
             .Case("remove", "delete")
             .Cases({"println", "warn", "error"}, "log")
             .Default(name);
  for (const Builtin &builtin : builtins)
    if (builtin.receiver == receiver && builtin.name == name &&
        numArguments <= builtin.parameters.size() &&
        numArguments >= builtin.parameters.rtrim("fem").size())
      return &builtin;
  return nullptr;
}
