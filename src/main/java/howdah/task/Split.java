package howdah.task;

import howdah.engine.pass.Feed;

/** What one mapper reads: a portion of one of an assignment's sources. */
public final class Split {
  private final Feed feed;
  private final int number;
  private final Portion portion;

  public Split(Feed feed, int number, Portion portion) {
    this.feed = feed;
    this.number = number;
    this.portion = portion;
  }

  /** Which of the assignment's tables it is of. */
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

  public Portion portion() {
    return portion;
  }
}
