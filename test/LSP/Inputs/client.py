"""Opens a file in joinir-lsp-server as an editor does, and prints replies.

The server's input stays open, so each reply must come without an end of file.
"""
import json
import subprocess
import sys

server = subprocess.Popen(["joinir-lsp-server", "--log=error"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(method, params, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params,
                       **fields}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def ask(method, params, **fields):
    send(method, params, **fields)
    header = server.stdout.readline()
    if not header:
        sys.exit(f"the server exited with status {server.wait()}")
    server.stdout.readline()
    reply = json.loads(server.stdout.read(int(header.split()[1])))
    print(method, json.dumps(reply.get("result", reply.get("params"))))


document = {"uri": "file:///loop.mlir", "version": 1}
with open(sys.argv[1]) as file:
    text = file.read()
label = {"line": 2, "character": 18}
ask("initialize", {"capabilities": {}}, id=1)
ask("textDocument/didOpen",
    {"textDocument": {**document, "languageId": "mlir", "text": text}})
ask("textDocument/definition",
    {"textDocument": document, "position": label}, id=2)
ask("textDocument/hover", {"textDocument": document, "position": label}, id=3)
with open(sys.argv[2]) as file:
    edit = {"text": text.replace("joinir.break", file.read().strip())}
ask("textDocument/didChange",
    {"textDocument": document, "contentChanges": [edit]})
ask("shutdown", None, id=4)
send("exit", None)
sys.exit(server.wait())
