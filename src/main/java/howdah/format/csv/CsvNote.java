package howdah.format.csv;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;

/** A record of a piece, as the service needs to see it. Its lines count from the piece's start. */
public final class CsvNote {
  public final CsvRecord record;

  /** How many of the piece's records became rows before it. */
  public long rowsBefore;

  public boolean afterBlank;

  /** Whether the task took it for a row, and so has looked at its cells. */
  public boolean takenForRow;

  CsvNote() {
    record = new CsvRecord();
  }

  /** There may be millions of notes, for which Java's serialization is too slow. */
  public CsvNote(byte[] bytes) throws IOException {
    this();
    DataInput in = new DataInputStream(new ByteArrayInputStream(bytes));
    rowsBefore = in.readLong();
    afterBlank = in.readBoolean();
    takenForRow = in.readBoolean();
    record.readFrom(in);
  }

  byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutput out = new DataOutputStream(bytes);
    out.writeLong(rowsBefore);
    out.writeBoolean(afterBlank);
    out.writeBoolean(takenForRow);
    record.writeTo(out);
    return bytes.toByteArray();
  }
}
