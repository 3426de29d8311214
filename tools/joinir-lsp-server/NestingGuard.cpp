//===- NestingGuard.cpp - Keep text that nests too deeply away ------------===//
// Upstream's server reads standard input and parses each document by itself,
// with no hook between the two.
//===----------------------------------------------------------------------===//

#include "NestingGuard.h"
#include "joinir/Support/MlirSource.h"
#include "llvm/Support/LSP/Protocol.h"
#include "llvm/Support/LSP/Transport.h"
#include "llvm/Support/WithColor.h"

#include <array>
#include <thread>
#include <unistd.h>

using namespace mlir;
namespace json = llvm::json;

/// Checks the document that a message opens or changes: the server asks for the
/// whole text each time. What is malformed is left for the server to report.
static LogicalResult checkMessage(StringRef text) {
  std::optional<json::Value> message =
      llvm::expectedToOptional(json::parse(text));
  json::Object *fields = message ? message->getAsObject() : nullptr;
  if (!fields)
    return success();
  const json::Value &parameters = (*fields)["params"];
  json::Path::Root root;
  if (llvm::lsp::DidOpenTextDocumentParams open;
      fromJSON(parameters, open, root))
    return joinir::checkNesting(
        {open.textDocument.text, open.textDocument.uri.file()});
  if (llvm::lsp::DidChangeTextDocumentParams change;
      fromJSON(parameters, change, root) && !change.contentChanges.empty())
    return joinir::checkNesting(
        {change.contentChanges.front().text, change.textDocument.uri.file()});
  return success();
}

static void relay(std::FILE *client, int serverInput) {
  llvm::lsp::JSONTransportInputOverFile input(client);
  llvm::raw_fd_ostream server(serverInput, /*shouldClose=*/true,
                              /*unbuffered=*/true);
  while (!input.isEndOfInput() && !input.hasError()) {
    std::string message;
    if (failed(input.readMessage(message)))
      continue;
    if (failed(checkMessage(message)))
      std::_Exit(1);
    server << "Content-Length: " << message.size() << "\r\n\r\n" << message;
  }
}

LogicalResult joinir::guardNestingOfDocuments() {
  std::FILE *client = fdopen(dup(STDIN_FILENO), "rb");
  std::array<int, 2> ends{};
  if (!client || pipe(ends.data()) != 0 || dup2(ends[0], STDIN_FILENO) < 0) {
    llvm::WithColor::error()
        << "cannot read standard input: " << llvm::errnoAsErrorCode().message()
        << "\n";
    return failure();
  }
  std::thread(relay, client, ends[1]).detach();
  return success();
}
