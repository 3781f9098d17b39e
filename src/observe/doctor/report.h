/* The doctor's findings in words, as docs/doctor.md shows them. */
#ifndef GYRE_OBSERVE_DOCTOR_REPORT_H
#define GYRE_OBSERVE_DOCTOR_REPORT_H

#include "observe/doctor/doctor.h"

/* Each appends to the doctor's `report`, after doctor_conclude(). */
void report_as_text(Doctor *doctor, int exit_code);
void report_as_json(Doctor *doctor, int exit_code);

#endif
