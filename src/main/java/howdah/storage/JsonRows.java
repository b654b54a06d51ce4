package howdah.storage;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.format.row.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows that stay in the row format until they are written out as JSON objects. */
public final class JsonRows extends JsonSerializable.Base {
  private final List<Column> columns;
  private final List<SerializedString> names;
  private final List<byte[]> rows = new ArrayList<>();
  private final Value cell = new Value();
  private final Value scratch = new Value();

  public JsonRows(List<Column> columns) {
    this.columns = columns;
    names = columns.stream().map(column -> new SerializedString(column.name())).toList();
  }

  void add(Row row) {
    rows.add(Arrays.copyOfRange(row.bytes(), row.start(), row.end()));
  }

  /** Writes one row. A number goes out digit for digit, however long it is. */
  public void write(Row row, JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < columns.size(); i++) {
      json.writeFieldName(names.get(i));
      Type type = columns.get(i).type();
      Value value = type.shown(row.read(i, cell), scratch);
      if (value.isNull()) {
        json.writeNull();
      } else if (type.isNumber()) {
        json.writeNumber(value.text());
      } else if (type == Type.BOOLEAN) {
        json.writeBoolean(value.text().equals("true"));
      } else {
        json.writeUTF8String(value.bytes(), value.start(), value.end() - value.start());
      }
    }
    json.writeEndObject();
  }

  @Override
  public void serialize(JsonGenerator json, SerializerProvider provider) throws IOException {
    Row row = new Row();
    json.writeStartArray();
    for (byte[] bytes : rows) {
      write(row.parse(bytes, 0), json);
    }
    json.writeEndArray();
  }

  @Override
  public void serializeWithType(
      JsonGenerator json, SerializerProvider provider, TypeSerializer type) throws IOException {
    serialize(json, provider);
  }
}
