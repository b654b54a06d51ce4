package howdah.read.column;

import howdah.engine.spelling.DateOrder;
import howdah.error.Remedy;
import howdah.format.cell.ColumnPlan;
import howdah.text.Text;

/** A way to read values that have two readings, as 1.234 and 01/02/2024 have. */
public enum Convention {
  POINT("decimal", "for a decimal point"),
  COMMA("decimal", "for a decimal comma"),
  DMY("dateOrder", "for the day first"),
  MDY("dateOrder", "for the month first");

  final String option;
  final String purpose;

  Convention(String option, String purpose) {
    this.option = option;
    this.purpose = purpose;
  }

  static Convention ofMark(int decimalMark) {
    return decimalMark == ',' ? COMMA : POINT;
  }

  static Convention ofOrder(DateOrder order) {
    return order == DateOrder.DMY ? DMY : MDY;
  }

  void applyTo(ColumnPlan plan) {
    plan.decimalMark = this == COMMA ? ',' : '.';
    plan.dateOrder = this == MDY ? DateOrder.MDY : DateOrder.DMY;
  }

  Convention opposite() {
    return switch (this) {
      case POINT -> COMMA;
      case COMMA -> POINT;
      case DMY -> MDY;
      case MDY -> DMY;
    };
  }

  Remedy addedTo(Remedy remedy) {
    return remedy.and(option, Text.lower(name()));
  }

  Remedy remedy() {
    return Remedy.of(option, Text.lower(name()));
  }
}
