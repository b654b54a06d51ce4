package howdah.result;

import howdah.engine.pass.Scan;
import howdah.hadoop.Hdfs;
import howdah.program.ProgramInput;
import howdah.storage.RowCursor;
import howdah.storage.StoredRows;
import howdah.storage.TableReaders;
import howdah.task.Assignment;
import howdah.task.DurableFiles;
import jakarta.inject.Singleton;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;

/** Gives a program the rows of a job or of a table, in the layout of {@code format=text}. */
@Singleton
public class ResultFolders {
  private final TableReaders readers;
  private final Hdfs hdfs;

  ResultFolders(TableReaders readers, Hdfs hdfs) {
    this.readers = readers;
    this.hdfs = hdfs;
  }

  public ProgramInput of(String owner, StoredRows result) {
    return new ProgramInput() {
      @Override
      public long memory() {
        return result.readingMemory()
            + (result.readsInPlace() ? TableReaders.MOST_MEMORY_IN_PLACE : 0);
      }

      @Override
      public void checkFiles() {
        hdfs.call(
            files -> {
              readers.input(owner, result, Scan.WHOLE).checkUnchanged(files);
              return result;
            });
      }

      @Override
      public Path provide(Path folder) {
        return hdfs.call(
            files -> {
              try (RowCursor rows = readers.read(owner, result, 0, reserved -> {});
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
