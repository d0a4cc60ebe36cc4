/* Linked into a build without AddressSanitizer, to print the stack on a fault. It is C and C++. */
#include <signal.h>
#ifdef _WIN32
/* MinGW has no sanitizer library, so the stack is printed as offsets into .text, for addr2line. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { MAX_FRAME_COUNT = 60, TEXT_SECTION_OFFSET = 0x1000 };

static void print_offset(ULONG_PTR address) {
    ULONG_PTR text = (ULONG_PTR)GetModuleHandleA(NULL) + TEXT_SECTION_OFFSET;
    fprintf(stderr, "stack offset %lx\n", (unsigned long)(address - text));
}

static void print_stack_and_exit(int status) {
    void *frames[MAX_FRAME_COUNT];
    int frame_count = CaptureStackBackTrace(0, MAX_FRAME_COUNT, frames, NULL);
    for (int index = 0; index < frame_count; index++)
        print_offset((ULONG_PTR)frames[index] - 1); /* the call precedes its return address */
    fflush(stderr);
    _exit(status);
}

static LONG WINAPI handle_exception(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    int is_trap = code == EXCEPTION_ILLEGAL_INSTRUCTION || code == EXCEPTION_INT_DIVIDE_BY_ZERO;
    if (is_trap || code == EXCEPTION_ACCESS_VIOLATION) {
        fprintf(stderr, "runtime error: %s\n",
                is_trap ? "an index out of range, a division by zero, or other undefined behavior"
                        : "invalid use of memory");
        print_offset((ULONG_PTR)exception->ExceptionRecord->ExceptionAddress);
        print_stack_and_exit(EXIT_FAILURE);
    }
    return EXCEPTION_CONTINUE_SEARCH; /* a C++ exception, for example */
}
#else
/* GCC's UBSan ignores handle_abort, but prints the stack for this undefined behavior. */
static void print_stack_and_exit(int status) { __builtin_unreachable(); }
#endif

__attribute__((constructor)) static void install_handlers(void) {
    signal(SIGABRT, print_stack_and_exit); /* after a failed library assertion */
#ifdef _WIN32
    AddVectoredExceptionHandler(1, handle_exception);
#endif
}
