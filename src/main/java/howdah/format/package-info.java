/**
 * Turns text into rows, a {@link howdah.format.text.Piece} at a time. A converter judges nothing:
 * it writes by a layout that the service assumed, and reports what it saw, with lines counted from
 * the start of its piece. The service reads the reports in order.
 */
package howdah.format;
