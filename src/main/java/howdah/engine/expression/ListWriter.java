package howdah.engine.expression;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import org.jspecify.annotations.Nullable;

/** Builds a call's result as a JSON array. */
public final class ListWriter {
  private final Call call;
  private final Bytes text;

  ListWriter(Call call) {
    this.call = call;
    text = call.result.buffer().append('[');
  }

  /** A value as JSON, in which all but numbers, booleans and null are strings. */
  public static String jsonOf(Type type, Value value) {
    return value.isNull()
        ? "null"
        : type.isNumber() || type == Type.BOOLEAN
            ? value.text()
            : quoted(type.shown(value, new Value()).text());
  }

  /** The text as a string of JSON. */
  public static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  ListWriter add(@Nullable String element) {
    return addJson(element == null ? "null" : quoted(element));
  }

  ListWriter addJson(String json) {
    call.append(text, text.length() > 1 ? "," + json : json);
    return this;
  }

  Value end() {
    return call.result.setText(text.append(']'));
  }
}
