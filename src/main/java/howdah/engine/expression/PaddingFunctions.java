package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.POSITION;
import static howdah.engine.expression.ScalarFunction.Parameter.TEXT;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Utf8;
import howdah.engine.value.Value;
import java.util.Arrays;
import java.util.List;

/** Functions that add to the ends of a text, or take from them. */
final class PaddingFunctions {
  static final List<ScalarFunction> ALL =
      Arrays.asList(
          trimming("trim(s, characters)", true, true).alsoCalled("btrim"),
          trimming("ltrim(s, characters)", true, false),
          trimming("rtrim(s, characters)", false, true),
          padding("lpad(s, length, fill)", true),
          padding("rpad(s, length, fill)", false),
          new ScalarFunction("repeat(s, count)", TEXT, POSITION)
              .mayFail()
              .gives(Type.STRING)
              .computes(PaddingFunctions::repeat));

  private PaddingFunctions() {}

  private static ScalarFunction trimming(String usage, boolean atStart, boolean atEnd) {
    return new ScalarFunction(usage, TEXT, TEXT)
        .lastIsOptional()
        .gives(Type.STRING)
        .computes(
            call -> {
              String text = call.text(0);
              String unwanted = call.size() > 1 ? call.text(1) : " ";
              int start = 0;
              int end = text.length();
              while (atStart && start < end && unwanted.indexOf(text.codePointAt(start)) >= 0) {
                start = text.offsetByCodePoints(start, 1);
              }
              while (atEnd && end > start && unwanted.indexOf(text.codePointBefore(end)) >= 0) {
                end = text.offsetByCodePoints(end, -1);
              }
              return call.result.setText(text.substring(start, end));
            });
  }

  /** A text that is longer than the length is cut at its end. */
  private static ScalarFunction padding(String usage, boolean atStart) {
    return new ScalarFunction(usage, TEXT, POSITION, TEXT)
        .lastIsOptional()
        .mayFail()
        .gives(Type.STRING)
        .computes(
            call -> {
              Value text = call.value(0);
              int end = Utf8.skip(text.bytes(), text.start(), text.end(), call.position(1));
              long missing = (long) call.position(1) - Utf8.length(text.bytes(), text.start(), end);
              Bytes padded = call.result.buffer();
              fill(call, padded, atStart ? missing : 0);
              call.append(padded, text.bytes(), text.start(), end);
              fill(call, padded, atStart ? 0 : missing);
              return call.result.setText(padded);
            });
  }

  private static void fill(Call call, Bytes padded, long characters) {
    Value fill = call.size() > 2 ? call.value(2) : new Value().setText(" ");
    int length = Utf8.length(fill.bytes(), fill.start(), fill.end());
    for (long left = characters; left > 0 && length > 0; left -= length) {
      call.append(
          padded,
          fill.bytes(),
          fill.start(),
          Utf8.skip(fill.bytes(), fill.start(), fill.end(), left));
    }
  }

  private static Value repeat(Call call) {
    Value text = call.value(0);
    Bytes repeated = call.result.buffer();
    for (int left = text.start() == text.end() ? 0 : call.position(1); left > 0; left--) {
      call.append(repeated, text);
    }
    return call.result.setText(repeated);
  }
}
