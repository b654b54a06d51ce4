package howdah.publish;

import howdah.error.Messages;
import howdah.format.file.PartFormat;
import howdah.format.parquet.Extremes;
import howdah.format.parquet.FolderColumn;
import howdah.format.parquet.ParquetField;
import howdah.format.parquet.ParquetFormat;
import howdah.format.parquet.ParquetType;
import howdah.format.parquet.UnwritableValueException;
import howdah.format.text.Names;
import howdah.result.ParquetSchema;
import howdah.storage.Column;
import howdah.storage.PartitionFolders;
import howdah.storage.Rounding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the types of a published Parquet folder, which other engines read as one table with its
 * {@link Neighbours}.
 */
final class PublishedSchema {
  private final List<Column> columns;
  private final Extremes extremes;

  /** The types that the columns would have without neighbours. */
  private final ParquetSchema own;

  /**
   * False if the types are a table's own, so that nobody has asked for a quotient as a whole
   * number.
   */
  private final boolean roundsToWhole;

  PublishedSchema(List<Column> columns, Extremes extremes, boolean roundsToWhole) {
    this.roundsToWhole = roundsToWhole;
    this.columns = columns;
    this.extremes = extremes;
    own = new ParquetSchema(columns, extremes);
  }

  /** {@code folders} is the key=value folders that the output path ends in, joined by slashes. */
  PartFormat format(
      Map<Integer, ParquetType> declared,
      Neighbours neighbours,
      String folders,
      IntPredicate isPartitionKey) {
    Map<String, String> inFolders = new HashMap<>();
    PartitionFolders.pairsIn(folders).forEach((key, value) -> inFolders.put(Names.key(key), value));
    List<ParquetField> fields = new ArrayList<>();
    List<FolderColumn> leftOut = new ArrayList<>();
    for (int i : IntStream.range(0, columns.size()).filter(isPartitionKey.negate()).toArray()) {
      Column column = columns.get(i);
      String inFolder = inFolders.get(Names.key(column.name()));
      if (inFolder == null) {
        fields.add(published(i, declared.get(i), neighbours.of(column.name()).orElse(null)));
      } else {
        leftOut.add(new FolderColumn(i, column.name(), column.type(), inFolder));
      }
    }
    if (fields.isEmpty()) {
      throw new UnwritableValueException(
          columns.get(0).name(),
          "the folder's name gives it, and a file needs a column of its own. Add another column");
    }
    fields.forEach(extremes::check);
    return new ParquetFormat(fields, leftOut);
  }

  private ParquetField published(
      int i, @Nullable ParquetType declared, Neighbours.@Nullable Neighbour neighbour) {
    Column column = columns.get(i);
    boolean isQuotient = Rounding.QUOTIENT.equals(column.rounding());
    ParquetType wanted = declared != null ? declared : ParquetSchema.castOf(column).orElse(null);
    boolean mustMatch = neighbour != null && neighbour.hasValues();
    if (wanted != null) {
      if (neighbour != null && mustMatch && !wanted.agreesWith(neighbour.type())) {
        throw disagreement(column, wanted.toString(), neighbour);
      }
      // Whoever declares a floating-point type asks for the nearest number that it has.
      return own.field(
          i,
          neighbour != null && mustMatch ? neighbour.type() : wanted,
          (isQuotient && (roundsToWhole || !wanted.isWhole())) || wanted.isFloating());
    }
    if (neighbour != null) {
      ParquetType theirs = neighbour.type();
      boolean takes =
          theirs.isWritable() && (!extremes.hasValues(i) || theirs.takes(column.type()));
      // A quotient isn't rounded just because earlier partitions happened to need few places.
      ParquetField field =
          own.field(i, theirs, isQuotient && !theirs.isWhole() && !neighbour.followsValues());
      if (takes && (mustMatch || extremes.fit(field))) {
        return field;
      } else if (mustMatch) {
        throw disagreement(column, column.shownType(), neighbour);
      }
    }
    ParquetField usual = own.field(i, ParquetType.usualFor(column.type()), isQuotient);
    return extremes.fit(usual) ? usual : own.fieldFittingValues(i, isQuotient);
  }

  private static UnwritableValueException disagreement(
      Column column, String type, Neighbours.Neighbour neighbour) {
    return new UnwritableValueException(
        column.name(),
        "it is %s here, but %s in %s, and other engines could not read the two as one table. Give it that type with a cast or in output.columns, or publish the other partitions again"
            .formatted(type, neighbour.type(), Messages.fileName(neighbour.folder())));
  }
}
