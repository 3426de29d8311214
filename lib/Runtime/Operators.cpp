//===- Operators.cpp - Operators on values of any kind --------------------===//

#include "Internal.h"

#include <cmath>
#include <functional>
#include <limits>

namespace mlir::hako::runtime {

static bool areBoth(Tag tag, Tagged a, Tagged b) {
  return a.is(tag) && b.is(tag);
}

[[noreturn]] static void failOperands(const char *symbol, Tagged a, Tagged b,
                                      Site site) {
  fail(site, std::string("cannot apply '") + symbol + "' to " +
                 describeKind(a) + " and " + describeKind(b));
}

/// Integers are taken as unsigned, so that they wrap around.
template <typename Operator>
static Tagged calculate(const char *symbol, Tagged a, Tagged b, Site site) {
  if (areBoth(Int, a, b))
    return {Int, Operator()(a.payload, b.payload)};
  if (areBoth(Float, a, b))
    return Tagged::floating(Operator()(a.getFloat(), b.getFloat()));
  failOperands(symbol, a, b, site);
}

Tagged hakoAdd(Tagged a, Tagged b, Site site) {
  if ((a.is(String) || b.is(String)) && !a.is(Null) && !b.is(Null))
    return hakoConcat(hakoText(a), hakoText(b));
  if (a.is(Int) && b.is(Float))
    a = Tagged::floating(double(a.getInteger()));
  if (a.is(Float) && b.is(Int))
    b = Tagged::floating(double(b.getInteger()));
  return calculate<std::plus<>>("+", a, b, site);
}

Tagged hakoSubtract(Tagged a, Tagged b, Site site) {
  return calculate<std::minus<>>("-", a, b, site);
}

Tagged hakoMultiply(Tagged a, Tagged b, Site site) {
  return calculate<std::multiplies<>>("*", a, b, site);
}

static void checkDivision(const char *symbol, Tagged a, Tagged b, Site site) {
  if (!areBoth(Int, a, b))
    failOperands(symbol, a, b, site);
  if (b.getInteger() == 0)
    fail(site, "division by zero");
  if (a.getInteger() == std::numeric_limits<int64_t>::min() &&
      b.getInteger() == -1)
    fail(site, "division overflows");
}

Tagged hakoDivide(Tagged a, Tagged b, Site site) {
  if (areBoth(Float, a, b)) {
    if (b.getFloat() == 0)
      fail(site, "division by zero");
    return Tagged::floating(a.getFloat() / b.getFloat());
  }
  checkDivision("/", a, b, site);
  return Tagged::integer(a.getInteger() / b.getInteger());
}

Tagged hakoRemainder(Tagged a, Tagged b, Site site) {
  if (areBoth(Float, a, b))
    return Tagged::floating(std::fmod(a.getFloat(), b.getFloat()));
  checkDivision("%", a, b, site);
  return Tagged::integer(a.getInteger() % b.getInteger());
}

template <typename Order>
static Tagged order(const char *symbol, Tagged a, Tagged b, Site site) {
  if (areBoth(Int, a, b))
    return Tagged::boolean(Order()(a.getInteger(), b.getInteger()));
  if (areBoth(Float, a, b))
    return Tagged::boolean(Order()(a.getFloat(), b.getFloat()));
  if (areBoth(String, a, b))
    return Tagged::boolean(Order()(a.getString(), b.getString()));
  failOperands(symbol, a, b, site);
}

Tagged hakoLess(Tagged a, Tagged b, Site site) {
  return order<std::less<>>("<", a, b, site);
}

Tagged hakoLessEqual(Tagged a, Tagged b, Site site) {
  return order<std::less_equal<>>("<=", a, b, site);
}

Tagged hakoGreater(Tagged a, Tagged b, Site site) {
  return order<std::greater<>>(">", a, b, site);
}

Tagged hakoGreaterEqual(Tagged a, Tagged b, Site site) {
  return order<std::greater_equal<>>(">=", a, b, site);
}

Tagged hakoNegate(Tagged value, Site site) {
  if (value.is(Int))
    return {Int, -value.payload};
  if (value.is(Float))
    return Tagged::floating(-value.getFloat());
  fail(site, "cannot apply '-' to " + describeKind(value));
}

Tagged hakoTruth(Tagged value, Site site) {
  if (value.is(String))
    return Tagged::boolean(value.head != 0);
  if (value.is(Bool) || value.is(Int))
    return Tagged::boolean(value.payload != 0);
  if (value.is(Float))
    return Tagged::boolean(value.getFloat() != 0);
  fail(site, describeKind(value) + " is neither true nor false");
}

static bool isExactly(int64_t integer, double number) {
  return double(integer) == number && number < 0x1p63 &&
         int64_t(number) == integer;
}

Tagged hakoEqual(Tagged a, Tagged b) {
  if (areBoth(String, a, b))
    return Tagged::boolean(a.getString() == b.getString());
  if (a.is(Float))
    std::swap(a, b);
  if (b.is(Float))
    return Tagged::boolean(
        a.is(Float) ? a.getFloat() == b.getFloat()
                    : a.is(Int) && isExactly(a.getInteger(), b.getFloat()));
  return Tagged::boolean(a.head == b.head && a.payload == b.payload);
}

} // namespace mlir::hako::runtime
