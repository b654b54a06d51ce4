package howdah.testing;

import com.google.flatbuffers.FlatBufferBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.Base64;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Writes Parquet files with the library's own writer, and whatever keys another writer would add.
 */
public final class ParquetFiles {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;

  private ParquetFiles() {}

  /** The consumer fills the only row in. */
  public static byte[] write(String schema, Map<String, String> keys, Consumer<Group> row)
      throws IOException {
    Path file = Files.createTempFile("written", ".parquet");
    MessageType type = MessageTypeParser.parseMessageType(schema);
    try {
      try (ParquetWriter<Group> writer =
          ExampleParquetWriter.builder(new LocalOutputFile(file))
              .withType(type)
              .withExtraMetaData(keys)
              .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
              .build()) {
        Group group = new SimpleGroup(type);
        row.accept(group);
        writer.write(group);
      }
      return Files.readAllBytes(file);
    } finally {
      Files.delete(file);
    }
  }

  public static NanoTime int96(int daySince1970, String clock) {
    return new NanoTime(JULIAN_DAY_OF_1970 + daySince1970, LocalTime.parse(clock).toNanoOfDay());
  }

  /** The footer's key of Arrow for these columns: each a duration's unit, or -1 for an integer. */
  public static Map<String, String> arrowSchema(int... units) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    int[] fields = new int[units.length];
    for (int i = 0; i < fields.length; i++) {
      int type =
          units[i] < 0
              ? Int.createInt(out, 64, true)
              : Duration.createDuration(out, (short) units[i]);
      fields[i] =
          Field.createField(out, 0, true, units[i] < 0 ? Type.Int : Type.Duration, type, 0, 0, 0);
    }
    int schema =
        Schema.createSchema(out, Endianness.Little, Schema.createFieldsVector(out, fields), 0, 0);
    out.finish(Message.createMessage(out, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
    byte[] message = out.sizedByteArray();
    ByteBuffer framed =
        ByteBuffer.allocate(8 + message.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(-1)
            .putInt(message.length)
            .put(message);
    return Map.of("ARROW:schema", Base64.getEncoder().encodeToString(framed.array()));
  }
}
