// examples/hako/json.hako in JavaScript, method for method, with character
// codes where that has one-byte strings. usage: node json-stats.js FILE ROUNDS
'use strict';

const QUOTE = 34, BACKSLASH = 92, ZERO = 48, NINE = 57, END = -1;

function scale(digits, exponent) {
  let value = digits;
  let left = Math.min(Math.abs(exponent), 400);
  while (left > 0) {
    let step = Math.min(left, 22);
    left -= step;
    let power = 1;
    for (let square = 10; step > 0; step >>= 1, square *= square)
      if (step & 1) power *= square;
    value = exponent < 0 ? value / power : value * power;
  }
  return value;
}

class JsonParser {
  constructor(text) {
    this.text = text;
    this.at = 0;
    this.objects = this.arrays = this.strings = 0;
    this.numbers = this.booleans = this.nulls = 0;
  }

  parse() {
    this.acceptWord('\ufeff');
    const value = this.value(0);
    if (this.peek() !== END) this.fail('the end of the text');
    return value;
  }

  fail(expected) { throw new Error(`expected ${expected} at ${this.at}`); }

  peek() {
    const text = this.text;
    for (let at = this.at; at < text.length; ++at) {
      const ch = text.charCodeAt(at);
      if (ch !== 32 && ch !== 10 && ch !== 9 && ch !== 13) {
        this.at = at;
        return ch;
      }
    }
    this.at = text.length;
    return END;
  }

  accept(mark) {
    if (this.peek() !== mark) return false;
    ++this.at;
    return true;
  }

  acceptByte(mark) {
    if (this.at >= this.text.length || this.text.charCodeAt(this.at) !== mark) return false;
    ++this.at;
    return true;
  }

  acceptWord(word) {
    if (!this.text.startsWith(word, this.at)) return false;
    this.at += word.length;
    return true;
  }

  value(depth) {
    const ch = this.peek();
    if (depth > 1000) this.fail('less nesting');
    if (ch === QUOTE) { ++this.strings; return this.string(); }
    if (ch === 45 || (ch >= ZERO && ch <= NINE)) { ++this.numbers; return this.number(); }
    if (ch === 123) { ++this.objects; return this.object(depth + 1); }
    if (ch === 91) { ++this.arrays; return this.array(depth + 1); }
    if (this.acceptWord('true')) { ++this.booleans; return true; }
    if (this.acceptWord('false')) { ++this.booleans; return false; }
    if (this.acceptWord('null')) { ++this.nulls; return null; }
    return this.fail('a value');
  }

  object(depth) {
    const members = new Map();
    ++this.at;
    if (this.accept(125)) return members;
    do {
      if (this.peek() !== QUOTE) this.fail('a key');
      const key = this.string();
      if (!this.accept(58)) this.fail("':'");
      members.set(key, this.value(depth));
    } while (this.accept(44));
    return this.accept(125) ? members : this.fail("',' or '}'");
  }

  array(depth) {
    const elements = [];
    ++this.at;
    if (this.accept(93)) return elements;
    do elements.push(this.value(depth));
    while (this.accept(44));
    return this.accept(93) ? elements : this.fail("',' or ']'");
  }

  string() {
    const text = this.text;
    let out = '';
    ++this.at;
    for (;;) {
      let at = this.at, stop = END;
      for (; at < text.length; ++at) {
        stop = text.charCodeAt(at);
        if (stop === QUOTE || stop === BACKSLASH || stop < 32) break;
      }
      out += text.substring(this.at, at);
      this.at = at + 1;
      if (stop === QUOTE) return out;
      if (stop !== BACKSLASH) this.fail('a closing quote');
      out += this.escape();
    }
  }

  escape() {
    const simple = '"\\/bfnrt'.indexOf(this.text[this.at]);
    if (simple >= 0) {
      ++this.at;
      return '"\\/\b\f\n\r\t'[simple];
    }
    const code = parseInt(this.text.substring(this.at + 1, this.at + 5), 16);
    if (this.text[this.at] !== 'u' || Number.isNaN(code)) this.fail('an escape');
    this.at += 5;
    return String.fromCharCode(code);
  }

  digits(value) {
    const text = this.text;
    let at = this.at;
    for (; at < text.length; ++at) {
      const ch = text.charCodeAt(at);
      if (ch < ZERO || ch > NINE) break;
      value = value * 10 + (ch - ZERO);
    }
    if (at === this.at) this.fail('a digit');
    this.at = at;
    return value;
  }

  number() {
    const isNegative = this.acceptByte(45);
    let digits = this.acceptByte(ZERO) ? 0 : this.digits(0);
    const whole = this.at;
    let exponent = 0;
    if (this.acceptByte(46)) {
      digits = this.digits(digits);
      exponent = whole + 1 - this.at;
    }
    if (this.acceptByte(101) || this.acceptByte(69)) {
      const sign = this.acceptByte(45) ? -1 : 1;
      if (sign > 0) this.acceptByte(43);
      exponent += sign * this.digits(0);
    }
    const value = this.at === whole ? digits : scale(digits, exponent);
    return isNegative ? -value : value;
  }
}

const text = require('fs').readFileSync(process.argv[2], 'utf8');
let parser;
for (let rounds = Number(process.argv[3]); rounds > 0; --rounds) {
  parser = new JsonParser(text);
  parser.parse();
}
console.log(['objects', 'arrays', 'strings', 'numbers', 'booleans', 'nulls']
    .map(name => `${name} ${parser[name]}`).join(', '));
