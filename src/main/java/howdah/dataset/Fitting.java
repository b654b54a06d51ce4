package howdah.dataset;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.text.Names;
import howdah.read.Conversion;
import howdah.read.input.ColumnOptions;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import howdah.storage.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reads a table's new files as its earlier ones were read, and refuses those that do not fit its
 * columns.
 */
final class Fitting {
  /** Converts all the files, from the start. */
  interface Converting {
    Conversion with(ReadOptions options) throws IOException;
  }

  private static final int FILES_NAMED = 5;

  private final Precedent precedent;
  private final ReadOptions given;
  private final List<InputFile> files;

  /** {@code given} has the options that came with the files, and their format. */
  Fitting(Precedent precedent, ReadOptions given, List<InputFile> files) {
    this.precedent = precedent;
    this.given = given;
    this.files = files;
  }

  /**
   * A string column stays one, whatever its new cells look like. Other types are inferred, and then
   * compared, so that no 007 becomes a 7.
   */
  ReadOptions options() {
    ReadOptions options = precedent.reading().optionsFor(given);
    Stream<ReadOptions.GivenType> strings =
        precedent.columns().stream()
            .filter(column -> column.type() == Type.STRING)
            .map(Fitting::typeOf);
    return options.withTypes(Stream.concat(strings, options.types().stream()).toList());
  }

  /**
   * Columns that do not fit are read again as the table's types. That names the first cell at
   * fault, or shows that they hold only words for a missing value.
   */
  Conversion convert(ReadOptions options, Converting conversions) throws IOException {
    Conversion inferred = conversions.with(options);
    List<ColumnFit.Misfit> misfits =
        new ColumnFit(precedent.columns(), inferred.columns()).misfits();
    if (misfits.isEmpty()) {
      return inferred;
    }
    Stream<ReadOptions.GivenType> ofTable =
        misfits.stream()
            .map(ColumnFit.Misfit::ofTable)
            .map(
                own ->
                    new ReadOptions.GivenType(
                        own.name(), own.type().isNumber() ? Type.DECIMAL : own.type()));
    Conversion typed =
        conversions.with(
            options.withTypes(Stream.concat(options.types().stream(), ofTable).toList()));
    List<Column> columns = new ArrayList<>(typed.columns());
    for (ColumnFit.Misfit misfit : misfits) {
      int position = Names.indexOf(Column.names(typed.columns()), misfit.ofRows().name());
      if (position >= 0) {
        if (!Objects.equals(typed.nullCounts().get(position), typed.rowCount())) {
          throw refusal(misfit);
        }
        columns.set(position, Column.of(misfit.ofRows().name(), Type.NULL));
      }
    }
    return new Conversion(
        columns,
        typed.nullCounts(),
        typed.readings(),
        typed.rowCounts(),
        typed.rejectedRows(),
        typed.shown());
  }

  /** Throws unless rows with these columns can join the table. */
  void check(List<Column> columns) {
    ColumnFit fit = new ColumnFit(precedent.columns(), columns);
    if (!precedent.readsFolderAgain()) {
      // Only a table's earlier options may name columns that its new files lack.

      ColumnOptions.checkNames(given, Column.names(columns));
    }
    boolean namesAreSure =
        Boolean.TRUE.equals(given.header())
            || !given.columns().isEmpty()
            || requireNonNull(given.format()).isJson()
            || given.format().columnar().isPresent();
    if (!fit.misfits().isEmpty()) {
      throw refusal(fit.misfits().get(0));
    } else if (!precedent.columns().isEmpty() && !fit.sharesAColumn() && !namesAreSure) {
      throw Question.of(
              "%s has none of the table's columns. Its own would be: %s.",
              nameOfFiles(), Messages.list(Column.names(columns)))
          .answer(
              "if its first line is a row",
              Remedy.of("header", false).and("column", Column.names(precedent.columns())))
          .answer("if these are all new columns", Remedy.of("header", true))
          .refusal();
    }
  }

  private HowdahException refusal(ColumnFit.Misfit misfit) {
    Column own = misfit.ofTable();
    return new Question(misfit.explain(nameOfFiles()), List.of())
        .answerIf(
            own.type() != misfit.ofRows().type()
                && !(own.type().isNumber() && misfit.ofRows().type().isNumber())
                && requireNonNull(given.format()).columnar().isEmpty(),
            "to read it as the table has it",
            Remedy.type(own.name(), own.type()))
        .refusal();
  }

  private String nameOfFiles() {
    List<String> names = files.stream().map(file -> Messages.fileName(file.data().name)).toList();
    return names.size() == 1
        ? names.get(0)
        : "One of "
            + String.join(", ", names.subList(0, Math.min(names.size(), FILES_NAMED)))
            + (names.size() > FILES_NAMED ? " and the files after them" : "");
  }

  private static ReadOptions.GivenType typeOf(Column column) {
    return new ReadOptions.GivenType(column.name(), column.type());
  }
}
