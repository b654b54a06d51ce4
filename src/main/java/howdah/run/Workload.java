package howdah.run;

import howdah.engine.pass.CopyPass;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Scan;
import howdah.engine.pass.Stage;
import howdah.format.file.PartFormat;
import howdah.format.file.Partitioning;
import howdah.storage.StageInput;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work for Howdah's own tasks, of which one attempt takes the next stage or all that are left. */
public sealed interface Workload permits Query, Workload.Conversion, Workload.Publishing {
  String owner();

  /** What the work is called in YARN, where it is also the application's tag. */
  String label();

  /** Where the attempt writes. It must be new, and recorded in PostgreSQL. */
  String storage();

  /** The stored tables that its stages can read, in the order of their numbers. */
  List<StoredRows> tables();

  /** All the stages that the result still depends on. */
  Selection remaining();

  /** One stage's reading of a stored table, which it names by its position in {@link #tables}. */
  record Reading(int table, Scan scan) {}

  /**
   * What one attempt runs.
   *
   * @param stages the stages, whose tables are renumbered: first the readings, then their outputs
   * @param last whether these stages end the plan
   */
  record Selection(List<Stage> stages, List<Reading> readings, boolean last) {
    private static Selection copy(String name, List<Reading> readings) {
      return new Selection(List.of(Stage.of(name, new CopyPass())), readings, true);
    }
  }

  /** Converts a dataset's text into a stored table. */
  record Conversion(String owner, String label, String storage, StageInput text)
      implements Workload {
    @Override
    public List<StoredRows> tables() {
      return List.of();
    }

    @Override
    public Selection remaining() {
      return Selection.copy("convert", List.of());
    }
  }

  /**
   * Writes a result into a publication's draft, in a format for other engines.
   *
   * @param draft the folder that the part files go to
   * @param suffix what each part's name ends in
   * @param preparation makes that folder and chooses the format. It is called outside any
   *     transaction.
   */
  record Publishing(
      String owner,
      String label,
      String storage,
      StoredTable result,
      String draft,
      String suffix,
      @Nullable Partitioning partitioning,
      Supplier<PartFormat> preparation)
      implements Workload {
    @Override
    public List<StoredRows> tables() {
      return List.of(result);
    }

    @Override
    public Selection remaining() {
      return Selection.copy("publish", List.of(new Reading(0, Feed.of(0).scan())));
    }
  }
}
