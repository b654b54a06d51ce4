package howdah.read;

import howdah.engine.row.Serialization;
import howdah.engine.shuffle.Scratch;
import howdah.task.ConversionSplit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;

/** Runs each split as a task would, from its serialized form, and counts what was asked of it. */
final class MemoryTasks implements Scratch {
  private final long splitBytes;

  int rounds;
  int splits;

  /** The rows that the latest round wrote. */
  long rows;

  MemoryTasks(long splitBytes) {
    this.splitBytes = splitBytes;
  }

  Tasks writingTo(Destination destination) {
    return pieces -> {
      rounds++;
      splits = 0;
      rows = 0;
      ByteArrayOutputStream notes = new ByteArrayOutputStream();
      pieces.divide(
          splitBytes,
          split -> {
            splits++;
            Serialization.fromBytes(Serialization.toBytes(split), ConversionSplit.class)
                .convert(
                    pieces.opener(),
                    row -> {
                      rows++;
                      destination.writeRow(row);
                    },
                    notes,
                    this,
                    bytes -> {});
          });
      return new ByteArrayInputStream(notes.toByteArray());
    };
  }

  @Override
  public long memory() {
    return Long.MAX_VALUE;
  }

  @Override
  public File newFile() {
    throw new AssertionError("Nothing spills");
  }

  @Override
  public void spilled(long bytes) {}
}
