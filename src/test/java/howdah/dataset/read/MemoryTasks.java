package howdah.dataset.read;

import howdah.dataset.read.input.SourceFile;
import howdah.mapreduce.convert.ConversionPortion;
import howdah.mapreduce.convert.Piece;
import howdah.mapreduce.shuffle.Scratch;
import howdah.mapreduce.task.Assignment;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.List;

/** Runs each portion as a task would, from its serialized form, and counts what was asked of it. */
final class MemoryTasks implements Scratch {
  private final long splitBytes;

  int rounds;
  int portions;

  /** The rows that the latest round wrote. */
  long rows;

  MemoryTasks(long splitBytes) {
    this.splitBytes = splitBytes;
  }

  Tasks reading(List<SourceFile> files, Destination destination) {
    Piece.Opener opener =
        (file, start) ->
            files.get(Integer.parseInt(file.name.substring("file".length()))).bytes().open(start);
    return pieces -> {
      rounds++;
      portions = 0;
      rows = 0;
      ByteArrayOutputStream notes = new ByteArrayOutputStream();
      pieces.divide(
          splitBytes,
          portion -> {
            portions++;
            Assignment.deserialize(Assignment.serialize(portion), ConversionPortion.class)
                .convert(
                    opener,
                    row -> {
                      rows++;
                      destination.writeRow(row);
                    },
                    notes,
                    this);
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
