package howdah.dataset.read;

import howdah.mapreduce.row.Type;
import howdah.table.Names;
import howdah.web.Spelled;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What the user said about a dataset's files. Null means "work it out". */
public record ReadOptions(
    Format format,
    @Nullable Character delimiter,
    @Nullable Integer skipRows,
    @Nullable Boolean header,
    List<String> columns,
    List<GivenType> types,
    List<String> nullValues,
    @Nullable DecimalMark decimal,
    @Nullable DateOrder dateOrder,
    boolean trim,
    OnBadRow onBadRow) {
  public record GivenType(String column, Type type) {}

  @Schema(enumeration = {"point", "comma"})
  public enum DecimalMark implements Spelled {
    POINT,
    COMMA;

    public static DecimalMark fromString(String text) {
      return Spelled.parse(DecimalMark.class, text);
    }
  }

  @Schema(enumeration = {"dmy", "mdy"})
  public enum DateOrder implements Spelled {
    DMY,
    MDY;

    public static DateOrder fromString(String text) {
      return Spelled.parse(DateOrder.class, text);
    }
  }

  @Schema(enumeration = {"fail", "skip"})
  public enum OnBadRow implements Spelled {
    FAIL,
    SKIP;

    public static OnBadRow fromString(String text) {
      return Spelled.parse(OnBadRow.class, text);
    }
  }

  Optional<Type> typeOf(String column) {
    return types.stream()
        .filter(given -> Names.key(given.column()).equals(Names.key(column)))
        .map(GivenType::type)
        .findFirst();
  }
}
