package howdah.read;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.SerializationUtils;

/** Runs each split as a task would, from its serialized form, and counts what was asked of it. */
final class MemoryTasks {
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
      List<IOSupplier<InputStream>> notesFiles = new ArrayList<>();
      pieces.divide(
          splitBytes,
          split -> {
            splits++;
            ByteArrayOutputStream notes = new ByteArrayOutputStream();
            SerializationUtils.roundtrip(split)
                .convert(
                    pieces.opener(),
                    batch -> {
                      rows += batch.size;
                      destination.writeRows(batch);
                    },
                    notes,
                    bytes -> {});
            notesFiles.add(() -> new ByteArrayInputStream(notes.toByteArray()));
          });
      return notesFiles;
    };
  }
}
