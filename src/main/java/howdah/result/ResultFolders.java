package howdah.result;

import howdah.hadoop.Hdfs;
import howdah.program.ProgramInput;
import howdah.storage.RowCursor;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import howdah.task.Assignment;
import howdah.task.DurableFiles;
import jakarta.inject.Singleton;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;

/** Gives a program a job's rows, in the layout of {@code format=text}. */
@Singleton
public class ResultFolders {
  private final StoredParts parts;
  private final Hdfs hdfs;

  ResultFolders(StoredParts parts, Hdfs hdfs) {
    this.parts = parts;
    this.hdfs = hdfs;
  }

  public ProgramInput of(StoredTable result) {
    return new ProgramInput() {
      @Override
      public long memory() {
        return result.readingMemory();
      }

      @Override
      public Path provide(Path folder) {
        return hdfs.call(
            files -> {
              try (RowCursor rows = parts.read(result, 0);
                  OutputStream out =
                      DurableFiles.create(files, new Path(folder, Assignment.partName(0)))) {
                TextLayout.write(result.columns(), rows, out);
              }
              return folder;
            });
      }
    };
  }
}
