// Decodes Base64, and encodes the result again.

#include "driver.h"
#include <b64/cdecode.h>
#include <b64/cencode.h>
#include <stdlib.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  char *plain = malloc(size), *code = malloc(2 * size);
  base64_decodestate decoder;
  base64_init_decodestate(&decoder);
  int plainSize = base64_decode_block(text, size, plain, &decoder);
  addBytes(&sum, plain, plainSize);

  base64_encodestate encoder;
  base64_init_encodestate(&encoder);
  int codeSize = base64_encode_block(plain, plainSize, code, &encoder);
  codeSize += base64_encode_blockend(code + codeSize, &encoder);
  addBytes(&sum, code, codeSize);
  free(plain);
  free(code);
  return sum.value;
}
