// An invoke hides no loop, and its landing pad gets the values that it needs.

// RUN: %{same-output} -O2 %s | FileCheck %s --check-prefixes=SCANS,CHECK
// RUN: %{same-output} -O3 -g %s | FileCheck %s --check-prefixes=SCANS,CHECK
// RUN: env EVERY_LOOP=1 %{same-output} -O2 -g %s | FileCheck %s

#include <cstdio>

#define APART __attribute__((noinline))

// The importer refuses the debug information of such a member.
struct Limits {
  static const int most = 3;
};

static int escapes;
APART static void escape(char c) {
  if (++escapes > Limits::most || c == '!')
    throw escapes;
}

struct Report {
  const char *name;
  long &length;
  ~Report() { std::printf("%s: %ld\n", name, length); }
};

// The exception leaves the loop, and a destructor reads the cursor.
APART static void unwinds(const char *text) {
  long i = 0;
  Report report = {"unwinds", i};
  // SCANS-DAG: exceptions.cpp:[[@LINE+1]]:3: remark: vectorized
  for (; text[i]; ++i)
    if (text[i] == '\\')
      escape(text[i + 1]);
}

// The handler leads back into the middle of the loop.
APART static void resumes(const char *text) {
  long i = 0, caught = 0, last = -1;
  // SCANS-DAG: exceptions.cpp:[[@LINE+1]]:3: remark: vectorized
  for (; text[i]; ++i) {
    if (text[i] != '\\')
      continue;
    try {
      escape(text[i + 1]);
    } catch (int count) {
      caught += count;
      last = i;
    }
  }
  std::printf("resumes: %ld %ld %ld\n", i, caught, last);
}

int main() {
  const char *volatile text =
      "0123456789012345678901234567890123456789012345678901234567890123456789"
      "\\n23456789\\!23456789012345678901234567890123456789012345678901234567"
      "89\\n23456789\\n2345678";
  // CHECK: unwinds: 80
  // CHECK-NEXT: caught 2
  try {
    unwinds(text);
  } catch (int count) {
    std::printf("caught %d\n", count);
  }
  // CHECK-NEXT: resumes: 159 6 150
  escapes = 0;
  resumes(text);
}
