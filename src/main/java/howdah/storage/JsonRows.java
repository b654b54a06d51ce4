package howdah.storage;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.format.row.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Rows that stay in the row format until they are written out as JSON objects. */
public final class JsonRows extends JsonSerializable.Base {
  private final List<Column> columns;
  private final List<SerializedString> names;
  private final List<byte[]> rows = new ArrayList<>();
  private final Value cell = new Value();
  private final Value scratch = new Value();
  private char[] digits = {};

  public JsonRows(List<Column> columns) {
    this.columns = columns;
    names = columns.stream().map(column -> new SerializedString(column.name())).toList();
  }

  void add(Row row) {
    rows.add(Arrays.copyOfRange(row.bytes(), row.start(), row.end()));
  }

  /** Writes one row. A number goes out digit for digit, however long it is. */
  public void write(Batch batch, int row, JsonGenerator json) throws IOException {
    write(column -> batch.column(column).get(row, cell), json);
  }

  private void write(IntFunction<Value> cells, JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < columns.size(); i++) {
      json.writeFieldName(names.get(i));
      Type type = columns.get(i).type();
      Value value = type.shown(cells.apply(i), scratch);
      if (value.isNull()) {
        json.writeNull();
      } else if (type.isNumber()) {
        writeNumber(value, json);
      } else if (type == Type.BOOLEAN) {
        json.writeBoolean(value.bytes()[value.start()] == 't');
      } else {
        json.writeUTF8String(value.bytes(), value.start(), value.end() - value.start());
      }
    }
    json.writeEndObject();
  }

  private void writeNumber(Value number, JsonGenerator json) throws IOException {
    int length = number.end() - number.start();
    digits = length <= digits.length ? digits : new char[length];
    byte[] text = number.bytes();
    for (int i = 0, start = number.start(); i < length; i++) {
      digits[i] = (char) text[start + i];
    }
    json.writeNumber(digits, 0, length);
  }

  @Override
  public void serialize(JsonGenerator json, SerializerProvider provider) throws IOException {
    Row row = new Row();
    json.writeStartArray();
    for (byte[] bytes : rows) {
      row.parse(bytes, 0);
      write(column -> row.read(column, cell), json);
    }
    json.writeEndArray();
  }

  @Override
  public void serializeWithType(
      JsonGenerator json, SerializerProvider provider, TypeSerializer type) throws IOException {
    serialize(json, provider);
  }
}
