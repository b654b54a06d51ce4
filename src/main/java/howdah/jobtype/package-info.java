/** The job types that owners define: who may, where they are kept, and how they are listed. */
package howdah.jobtype;
