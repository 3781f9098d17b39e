/* The system's ICU, which is loaded on first use. */
#ifndef GYRE_INTL_ICU_H
#define GYRE_INTL_ICU_H

#include <unicode/ubrk.h>
#include <unicode/ucal.h>
#include <unicode/ucnv.h>
#include <unicode/ucol.h>
#include <unicode/ucurr.h>
#include <unicode/udat.h>
#include <unicode/udateintervalformat.h>
#include <unicode/udatpg.h>
#include <unicode/uldnames.h>
#include <unicode/ulistformatter.h>
#include <unicode/unumberformatter.h>
#include <unicode/unumberrangeformatter.h>
#include <unicode/unumsys.h>
#include <unicode/upluralrules.h>
#include <unicode/ureldatefmt.h>
#include <unicode/ures.h>
#include <unicode/ustring.h>

#include "engine/core/engine.h"
#include "platform/posix/library.h"

// clang-format off
#define ICU_FUNCTIONS(X) \
    X(u_errorName) X(u_strToLower) X(u_strToUpper) X(u_uastrncpy) \
    X(UCNV_TO_U_CALLBACK_STOP) X(ucnv_close) X(ucnv_convert) X(ucnv_open) X(ucnv_resetToUnicode) \
    X(ucnv_setToUCallBack) X(ucnv_toUnicode) \
    X(uenum_close) X(uenum_next) \
    X(ures_close) X(ures_getByIndex) X(ures_getByKey) X(ures_getKey) X(ures_getSize) \
    X(ures_getString) X(ures_openDirect) \
    X(uloc_addLikelySubtags) X(uloc_forLanguageTag) X(uloc_getCharacterOrientation) \
    X(uloc_getDefault) X(uloc_minimizeSubtags) X(uloc_openAvailableByType) X(uloc_toLanguageTag) \
    X(uloc_toUnicodeLocaleType) \
    X(uldn_close) X(uldn_keyValueDisplayName) X(uldn_localeDisplayName) X(uldn_openForContext) \
    X(uldn_regionDisplayName) X(uldn_scriptDisplayName) \
    X(ucfpos_close) X(ucfpos_getCategory) X(ucfpos_getField) X(ucfpos_getIndexes) X(ucfpos_open) \
    X(ufieldpositer_close) X(ufieldpositer_next) X(ufieldpositer_open) \
    X(ufmtval_getString) X(ufmtval_nextPosition) \
    X(ubrk_close) X(ubrk_getRuleStatus) X(ubrk_next) X(ubrk_open) X(ubrk_setText) \
    X(ucol_close) X(ucol_getAttribute) X(ucol_getKeywordValues) X(ucol_getKeywordValuesForLocale) \
    X(ucol_open) X(ucol_openAvailableLocales) X(ucol_setAttribute) X(ucol_strcoll) \
    X(ulistfmt_close) X(ulistfmt_closeResult) X(ulistfmt_formatStringsToResult) \
    X(ulistfmt_openForType) X(ulistfmt_openResult) X(ulistfmt_resultAsValue) \
    X(ucurr_getDefaultFractionDigits) X(ucurr_getName) X(ucurr_openISOCurrencies) \
    X(unum_open) X(unum_setAttribute) \
    X(unumf_close) X(unumf_closeResult) X(unumf_formatDecimal) X(unumf_formatDouble) \
    X(unumf_openForSkeletonAndLocale) X(unumf_openResult) X(unumf_resultAsValue) \
    X(unumrf_close) X(unumrf_closeResult) X(unumrf_formatDecimalRange) X(unumrf_formatDoubleRange) \
    X(unumrf_openForSkeletonWithCollapseAndIdentityFallback) X(unumrf_openResult) \
    X(unumrf_resultAsValue) \
    X(unumsys_close) X(unumsys_getName) X(unumsys_isAlgorithmic) X(unumsys_open) \
    X(unumsys_openAvailableNames) \
    X(uplrules_close) X(uplrules_getKeywords) X(uplrules_openForType) X(uplrules_selectForRange) \
    X(uplrules_selectFormatted) \
    X(ucal_clone) X(ucal_close) X(ucal_get) X(ucal_getAttribute) X(ucal_getCanonicalTimeZoneID) \
    X(ucal_getDayOfWeekType) X(ucal_getKeywordValuesForLocale) X(ucal_getTimeZoneDisplayName) \
    X(ucal_open) X(ucal_openTimeZoneIDEnumeration) X(ucal_setGregorianChange) X(ucal_setMillis) \
    X(ucal_setTimeZone) \
    X(udat_close) X(udat_formatCalendarForFields) X(udat_open) \
    X(udat_toPattern) \
    X(udatpg_close) X(udatpg_getBestPatternWithOptions) X(udatpg_getDefaultHourCycle) \
    X(udatpg_getFieldDisplayName) X(udatpg_getSkeleton) X(udatpg_open) \
    X(udtitvfmt_close) X(udtitvfmt_closeResult) X(udtitvfmt_formatCalendarToResult) \
    X(udtitvfmt_open) X(udtitvfmt_openResult) X(udtitvfmt_resultAsValue) \
    X(ureldatefmt_close) X(ureldatefmt_closeResult) X(ureldatefmt_formatNumericToResult) \
    X(ureldatefmt_formatToResult) X(ureldatefmt_open) X(ureldatefmt_openResult) \
    X(ureldatefmt_resultAsValue)
// clang-format on

typedef struct Icu {
    ICU_FUNCTIONS(LIBRARY_POINTER)
} Icu;

/* NULL, with an exception pending, if the library cannot be loaded. */
const Icu *icu_load(JSContext *ctx);

#endif
