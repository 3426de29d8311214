// Writes a picture in each format of Debian's stb, and reads it back.

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum { width = 97, height = 61 };
static unsigned char file[1 << 20];
static int size;

static void append(void *context, void *data, int count) {
  memcpy(file + size, data, count);
  size += count;
}

static void readBack(const char *format) {
  int w, h, channels;
  unsigned char *pixels =
      stbi_load_from_memory(file, size, &w, &h, &channels, 4);
  unsigned sum = 0;
  for (int i = 0; i < w * h * 4; ++i)
    sum = sum * 31 + pixels[i];
  printf("%s: %dx%d, %d bytes, %u\n", format, w, h, size, sum);
  size = 0;
}

int main(void) {
  static unsigned char pixels[width * height * 3];
  static float light[width * height * 3];
  for (int i = 0; i < width * height * 3; ++i)
    light[i] = (pixels[i] = i / 500 % 2 ? 200 : i * i >> 7) / 255.0f;
  stbi_write_png_to_func(append, 0, width, height, 3, pixels, 0);
  readBack("png");
  stbi_write_bmp_to_func(append, 0, width, height, 3, pixels);
  readBack("bmp");
  stbi_write_tga_to_func(append, 0, width, height, 3, pixels);
  readBack("tga");
  stbi_write_jpg_to_func(append, 0, width, height, 3, pixels, 80);
  readBack("jpg");
  stbi_write_hdr_to_func(append, 0, width, height, 3, light);
  readBack("hdr");
  size = sprintf((char *)file, "P6 # comment\n  %d %d\n255\n", width, height);
  append(0, pixels, sizeof pixels);
  readBack("pnm");
}
