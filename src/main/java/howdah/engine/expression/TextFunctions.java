package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.ANY_AS_TEXT;
import static howdah.engine.expression.ScalarFunction.Parameter.LITERAL;
import static howdah.engine.expression.ScalarFunction.Parameter.POSITION;
import static howdah.engine.expression.ScalarFunction.Parameter.REGEX;
import static howdah.engine.expression.ScalarFunction.Parameter.TEXT;
import static howdah.engine.value.Type.BOOLEAN;
import static howdah.engine.value.Type.INTEGER;
import static howdah.engine.value.Type.STRING;

import howdah.engine.value.Bytes;
import howdah.engine.value.Utf8;
import howdah.engine.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Functions of text, with PostgreSQL's meanings. Positions count code points, from 1. */
final class TextFunctions {
  static final List<ScalarFunction> ALL =
      Arrays.asList(
          new ScalarFunction("lower(s)", TEXT).gives(STRING).computes(TextFunctions::lower),
          new ScalarFunction("upper(s)", TEXT)
              .gives(STRING)
              .computes(call -> call.result.setText(call.text(0).toUpperCase(Locale.ROOT))),
          new ScalarFunction("length(s)", TEXT)
              .alsoCalled("char_length", "character_length")
              .gives(INTEGER)
              .computes(call -> call.result.setNumber(length(call.value(0)))),
          new ScalarFunction("substring(s, from, count)", TEXT, POSITION, POSITION)
              .alsoCalled("substr")
              .lastIsOptional()
              .gives(STRING)
              .computes(TextFunctions::substring),
          new ScalarFunction("left(s, count)", TEXT, POSITION)
              .gives(STRING)
              .computes(TextFunctions::left),
          new ScalarFunction("right(s, count)", TEXT, POSITION)
              .gives(STRING)
              .computes(TextFunctions::right),
          new ScalarFunction("initcap(s)", TEXT).gives(STRING).computes(TextFunctions::capitalize),
          new ScalarFunction("reverse(s)", TEXT)
              .gives(STRING)
              .computes(
                  call ->
                      call.result.setText(new StringBuilder(call.text(0)).reverse().toString())),
          new ScalarFunction("translate(s, from, to)", TEXT, TEXT, TEXT)
              .gives(STRING)
              .computes(TextFunctions::translate),
          new ScalarFunction("starts_with(s, start)", TEXT, TEXT)
              .gives(BOOLEAN)
              .computes(call -> call.result.setTruth(call.text(0).startsWith(call.text(1)))),
          new ScalarFunction("concat_ws(separator, x, ...)", TEXT, ANY_AS_TEXT)
              .lastRepeats()
              .seeingNulls()
              .gives(STRING)
              .computes(TextFunctions::joinWithSeparator),
          new ScalarFunction("||(x, y, ...)", ANY_AS_TEXT)
              .lastRepeats()
              .gives(STRING)
              .computes(TextFunctions::concatenate),
          new ScalarFunction("concat(x, y, ...)", ANY_AS_TEXT)
              .lastRepeats()
              .seeingNulls()
              .gives(STRING)
              .computes(TextFunctions::concatenate),
          new ScalarFunction("replace(s, old, new)", TEXT, TEXT, TEXT)
              .gives(STRING)
              .computes(TextFunctions::replace),
          new ScalarFunction("strpos(s, part)", TEXT, TEXT)
              .alsoCalled("position", "instr")
              .gives(INTEGER)
              .computes(TextFunctions::positionOfPart),
          new ScalarFunction("split_part(s, separator, n)", TEXT, TEXT, POSITION)
              .mayFail()
              .gives(STRING)
              .computes(TextFunctions::splitPart),
          new ScalarFunction("like(s, 'pattern', 'escape')", TEXT, TEXT, LITERAL)
              .lastIsOptional()
              .gives(BOOLEAN)
              .prepares(arguments -> like(arguments, false)),
          new ScalarFunction("ilike(s, 'pattern', 'escape')", TEXT, TEXT, LITERAL)
              .lastIsOptional()
              .gives(BOOLEAN)
              .prepares(arguments -> like(arguments, true)),
          new ScalarFunction("regexp_like(s, 'pattern')", TEXT, REGEX)
              .alsoCalled("rlike")
              .gives(BOOLEAN)
              .prepares(Regex::like),
          new ScalarFunction("regexp_extract(s, 'pattern', group)", TEXT, REGEX, POSITION)
              .lastIsOptional()
              .gives(STRING)
              .prepares(Regex::extract),
          new ScalarFunction("regexp_replace(s, 'pattern', new, 'g')", TEXT, REGEX, TEXT, LITERAL)
              .lastIsOptional()
              .gives(STRING)
              .prepares(Regex::replace));

  private TextFunctions() {}

  private static Value lower(Call call) {
    return call.result.setText(call.text(0).toLowerCase(Locale.ROOT));
  }

  private static int length(Value text) {
    return Utf8.length(text.bytes(), text.start(), text.end());
  }

  /** As in SQL, positions before the first use up the count. */
  private static Value substring(Call call) {
    long before = call.position(1) - 1L;
    return characters(
        call, before, call.size() > 2 ? call.position(2) + Math.min(before, 0) : Long.MAX_VALUE);
  }

  /** A count of {@code -n} gives all but the last {@code n} characters. */
  private static Value left(Call call) {
    long count = call.position(1);
    return characters(call, 0, count < 0 ? length(call.value(0)) + count : count);
  }

  private static Value right(Call call) {
    long count = call.position(1);
    return characters(call, count < 0 ? -count : length(call.value(0)) - count, Long.MAX_VALUE);
  }

  private static Value characters(Call call, long skipped, long kept) {
    Value text = call.value(0);
    int start = Utf8.skip(text.bytes(), text.start(), text.end(), skipped);
    return call.result.setText(
        text.bytes(), start, Utf8.skip(text.bytes(), start, text.end(), kept));
  }

  /** A word is a run of letters and digits. */
  private static Value capitalize(Call call) {
    StringBuilder text = new StringBuilder();
    boolean inWord = false;
    for (int character : call.text(0).codePoints().toArray()) {
      text.appendCodePoint(
          inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
      inWord = Character.isAlphabetic(character) || Character.isDigit(character);
    }
    return call.result.setText(text.toString());
  }

  /** A character that has no counterpart in {@code to} is dropped. */
  private static Value translate(Call call) {
    int[] from = call.text(1).codePoints().toArray();
    int[] to = call.text(2).codePoints().toArray();
    Map<Integer, Integer> counterparts = new HashMap<>();
    for (int i = 0; i < from.length; i++) {
      counterparts.putIfAbsent(from[i], i < to.length ? to[i] : -1);
    }
    int[] translated =
        call.text(0)
            .codePoints()
            .map(each -> counterparts.getOrDefault(each, each))
            .filter(each -> each >= 0)
            .toArray();
    return call.result.setText(new String(translated, 0, translated.length));
  }

  private static Value joinWithSeparator(Call call) {
    Bytes text = call.result.buffer();
    for (int i = 1, joined = 0; i < call.size() && !call.value(0).isNull(); i++) {
      if (!call.value(i).isNull()) {
        if (joined++ > 0) {
          call.append(text, call.value(0));
        }
        call.append(text, call.value(i));
      }
    }
    return call.value(0).isNull() ? call.nothing() : call.result.setText(text);
  }

  private static Value concatenate(Call call) {
    Bytes text = call.result.buffer();
    for (int i = 0; i < call.size(); i++) {
      Value piece = call.value(i);
      if (!piece.isNull()) {
        call.append(text, piece);
      }
    }
    return call.result.setText(text);
  }

  private static Value replace(Call call) {
    Value text = call.value(0);
    Value old = call.value(1);
    Bytes replaced = call.result.buffer();
    int copied = text.start();
    for (int at = nextSeparator(text, copied, old);
        at >= 0;
        at = nextSeparator(text, copied, old)) {
      call.append(replaced, text.bytes(), copied, at);
      call.append(replaced, call.value(2));
      copied = at + old.end() - old.start();
    }
    call.append(replaced, text.bytes(), copied, text.end());
    return call.result.setText(replaced);
  }

  private static Value positionOfPart(Call call) {
    Value text = call.value(0);
    int at = find(text, text.start(), call.value(1));
    return call.result.setNumber(at < 0 ? 0 : Utf8.length(text.bytes(), text.start(), at) + 1);
  }

  /** A negative position counts from the last part. A part that is not there is empty. */
  private static Value splitPart(Call call) {
    Value text = call.value(0);
    Value separator = call.value(1);
    int width = separator.end() - separator.start();
    long wanted = call.position(2);
    if (wanted == 0) {
      throw new InvalidValueException("0", "is no position for split_part: the first part is 1.");
    }
    if (wanted < 0) {
      wanted += 2;
      for (int at = text.start(); (at = nextSeparator(text, at, separator)) >= 0; at += width) {
        wanted++;
      }
    }
    int start = text.start();
    int end = nextSeparator(text, start, separator);
    for (; wanted > 1 && end >= 0; wanted--) {
      start = end + width;
      end = nextSeparator(text, start, separator);
    }
    return call.result.setText(
        text.bytes(), start, wanted != 1 ? start : end < 0 ? text.end() : end);
  }

  /** An empty separator separates nothing. */
  private static int nextSeparator(Value text, int from, Value separator) {
    return separator.start() == separator.end() ? -1 : find(text, from, separator);
  }

  /** The offset of the part, or -1. In UTF-8, a match of bytes is a match of whole characters. */
  static int find(Value text, int from, Value part) {
    byte[] bytes = text.bytes();
    byte[] wanted = part.bytes();
    int first = part.start();
    int length = part.end() - first;
    for (int at = from, last = text.end() - length; at <= last; at++) {
      int same = 0;
      while (same < length && bytes[at + same] == wanted[first + same]) {
        same++;
      }
      if (same == length) {
        return at;
      }
    }
    return -1;
  }

  private static ScalarFunction.Body like(List<Expression> arguments, boolean ignoringCase) {
    String escape = arguments.size() > 2 ? arguments.get(2).literal() : "";
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw new IllegalArgumentException("the escape must be one character.");
    }
    boolean varies = !arguments.get(1).isConstant();
    Like[] latest = new Like[1];
    return call -> {
      if (latest[0] == null || varies) {
        latest[0] = new Like(call.text(1), escape, ignoringCase);
      }
      Value text = ignoringCase ? call.result.setText(Like.fold(call.text(0))) : call.value(0);
      return call.result.setTruth(latest[0].matches(text.bytes(), text.start(), text.end()));
    };
  }
}
