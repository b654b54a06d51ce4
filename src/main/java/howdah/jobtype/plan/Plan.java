package howdah.jobtype.plan;

import howdah.engine.expression.Place;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Scan;
import howdah.engine.pass.Stage;
import howdah.program.Program;
import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.stage.Planner;
import howdah.sql.stage.Stages;
import howdah.storage.Column;
import howdah.text.Ids;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What a job runs, as made from its parameters and its inputs' columns. */
public sealed interface Plan {
  /** The result's columns. */
  List<Column> columns();

  /** A line for each stage, as a dry run shows it. */
  List<String> descriptions();

  /**
   * A hash that is equal for plans that give the same result from the same inputs and job code. It
   * is empty if running the plan again may give another result.
   */
  Optional<String> fingerprint();

  /** What it reads of the input with this number. */
  List<Scan> scansOf(int input);

  /**
   * Stages over the job's inputs, the last of which writes the result.
   *
   * @param copiedInput the number of the input, if the result is all its rows and columns as they
   *     are
   */
  record OfStages(
      List<Column> columns, List<Stage> stages, List<String> descriptions, OptionalInt copiedInput)
      implements Plan {
    static OfStages of(Selection result, Request request) {
      Selection ordered = result.ordered();
      Stages stages =
          Planner.plan(
              ordered.relation(),
              Item.expressions(ordered.columns()),
              request.inputs().size(),
              request.symbols());
      return new OfStages(
          Item.distinct(result.columns()).stream().map(Item::column).toList(),
          stages.all(),
          stages.descriptions(),
          result.unchangedTable());
    }

    @Override
    public Optional<String> fingerprint() {
      return Optional.of(Ids.hash(Column.names(columns), stagesWithoutPlaces()));
    }

    @Override
    public List<Scan> scansOf(int input) {
      return stages.stream()
          .flatMap(stage -> stage.feeds().stream())
          .filter(feed -> feed.table() == input)
          .map(Feed::scan)
          .toList();
    }

    /** Where an expression is written has no bearing on the result. */
    private byte[] stagesWithoutPlaces() {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out =
          new ObjectOutputStream(bytes) {
            {
              enableReplaceObject(true);
            }

            @Override
            protected @Nullable Object replaceObject(Object object) {
              return object instanceof Place ? null : object;
            }
          }) {
        out.writeObject(new ArrayList<>(stages));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return bytes.toByteArray();
    }
  }

  record OfProgram(Program program) implements Plan {
    @Override
    public List<Column> columns() {
      return program.columns();
    }

    @Override
    public List<Scan> scansOf(int input) {
      return List.of(Scan.WHOLE);
    }

    @Override
    public List<String> descriptions() {
      return List.of("1. Run " + program.jar().mainClass() + ", and read its output.");
    }

    @Override
    public Optional<String> fingerprint() {
      return program.deterministic() ? Optional.of(program.fingerprint()) : Optional.empty();
    }
  }
}
