package howdah.task;

import howdah.engine.pass.Feed;

/** A {@link Split} with its place in a stage: the feed that reads it, and its number. */
public final class NumberedSplit {
  private final Feed feed;
  private final int number;
  private final Split rows;

  public NumberedSplit(Feed feed, int number, Split rows) {
    this.feed = feed;
    this.number = number;
    this.rows = rows;
  }

  /** The index of the split's table in {@link Assignment#tables}. */
  public int table() {
    return feed.table();
  }

  public Feed feed() {
    return feed;
  }

  /** Its place among all of its stage's splits, which are in the order of their rows. */
  public int number() {
    return number;
  }

  public Split rows() {
    return rows;
  }
}
