package howdah.engine.pass;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that a stage reads, and the way of its rows from there to the stage's pass. */
public final class Feed implements Serializable {
  private static final long serialVersionUID = 1;

  private final int table;
  private final Scan scan;
  private final List<Step> steps;
  private final int side;
  private final @Nullable String heldAs;

  private Feed(int table, Scan scan, List<Step> steps, int side, @Nullable String heldAs) {
    this.table = table;
    this.scan = scan;
    this.steps = steps;
    this.side = side;
    this.heldAs = heldAs;
  }

  public static Feed of(int table) {
    return of(table, Scan.WHOLE);
  }

  public static Feed of(int table, Scan scan) {
    return new Feed(table, scan, new ArrayList<>(), 0, null);
  }

  /** A table that does not go to the pass, but is held in memory. */
  static Feed held(int table, String name) {
    return new Feed(table, Scan.WHOLE, new ArrayList<>(), 0, name);
  }

  public Feed then(List<Step> more) {
    List<Step> all = new ArrayList<>(steps);
    all.addAll(more);
    return new Feed(table, scan, all, side, heldAs);
  }

  public Feed onSide(int other) {
    return new Feed(table, scan, steps, other, heldAs);
  }

  /** The same feed, where its table has another number. */
  public Feed from(int other) {
    return new Feed(other, scan, steps, side, heldAs);
  }

  public int table() {
    return table;
  }

  public Scan scan() {
    return scan;
  }

  public List<Step> steps() {
    return Collections.unmodifiableList(steps);
  }

  int side() {
    return side;
  }

  /** The name by which steps ask for the table, if it is held in memory. */
  public @Nullable String heldAs() {
    return heldAs;
  }
}
