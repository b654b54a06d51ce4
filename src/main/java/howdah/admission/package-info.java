/**
 * Bounds the heap. Every piece of work that can take much memory first takes a {@link
 * howdah.admission.Reservation} from the one {@link howdah.admission.MemoryBudget}.
 */
package howdah.admission;
