package howdah.format.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;

/** Builds the JSON that stands for a list or a map, within the limit on a row. */
public final class JsonText {
  private final int mostBytes;
  private final Value scratch = new Value();

  public JsonText(int mostBytes) {
    this.mostBytes = mostBytes;
  }

  public void appendValue(Bytes json, Value value, Type type) {
    if (value.isNull()) {
      append(json, "null");
    } else if (type.isNumber() || type == Type.BOOLEAN) {
      check(json.append(value.bytes(), value.start(), value.end()));
    } else {
      appendString(json, type.shown(value, scratch).text());
    }
  }

  /** Appends a key, which is given as JSON of any kind, and the colon after it. */
  public void appendKey(Bytes json, Bytes key) {
    if (key.length() > 0 && key.array()[0] == '"') {
      json.append(key);
    } else {
      appendString(json, scratch.setText(key).text());
    }
    json.append(':');
  }

  public void appendString(Bytes json, String text) {
    check(json.append('"').append(JsonStringEncoder.getInstance().quoteAsUTF8(text)).append('"'));
  }

  public void append(Bytes json, String ascii) {
    check(json.append(ascii.getBytes(UTF_8)));
  }

  /** A few bytes of a file can stand for a list of billions of nulls. */
  public void check(Bytes json) {
    if (json.length() > mostBytes) {
      throw new NoValueException("a list or a map of over " + mostBytes + " bytes");
    }
  }
}
