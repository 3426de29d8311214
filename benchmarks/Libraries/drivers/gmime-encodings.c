// Encodes the text as the quoted-printable body of a mail, and decodes that.

#include "driver.h"
#include <gmime-encodings.h>
#include <stdlib.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  GMimeEncoding state;
  g_mime_encoding_init_encode(&state, GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
  char *body = malloc(g_mime_encoding_outlen(&state, size));
  size = g_mime_encoding_flush(&state, text, size, body);
  addBytes(&sum, body, size);

  g_mime_encoding_init_decode(&state, GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
  char *plain = malloc(g_mime_encoding_outlen(&state, size));
  addBytes(&sum, plain, g_mime_encoding_flush(&state, body, size, plain));
  free(plain);
  free(body);
  return sum.value;
}
