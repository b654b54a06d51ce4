package howdah.sql.syntax;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A window as it is written after {@code over}.
 *
 * @param base the named window that it builds on
 */
public record Window(
    @Nullable Token base,
    List<Node> partitionBy,
    List<Query.Ordering> orderBy,
    @Nullable Frame frame) {
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  public record Frame(Unit unit, Bound start, Bound end) {}

  /**
   * @param direction -1 for preceding, 0 for the current row and 1 for following
   * @param distance null if it is unbounded, or the current row
   */
  public record Bound(int direction, @Nullable Node distance) {}

  public List<Node> nodes() {
    return Stream.concat(partitionBy.stream(), orderBy.stream().map(Query.Ordering::key)).toList();
  }
}
