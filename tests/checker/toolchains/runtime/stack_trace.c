/* Linked into an instrumented MinGW build, which has no sanitizer library to print a stack trace.
   On a fault it prints the stack as offsets into .text, for addr2line. It is C and C++. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { MAX_FRAME_COUNT = 60, TEXT_SECTION_OFFSET = 0x1000 };

static void print_offset(const void *address) {
    ULONG_PTR text = (ULONG_PTR)GetModuleHandleA(NULL) + TEXT_SECTION_OFFSET;
    fprintf(stderr, "stack offset %lx\n", (unsigned long)((ULONG_PTR)address - text));
}

static void print_stack_and_exit(int status) {
    void *frames[MAX_FRAME_COUNT];
    int frame_count = CaptureStackBackTrace(0, MAX_FRAME_COUNT, frames, NULL);
    for (int index = 0; index < frame_count; index++)
        print_offset((char *)frames[index] - 1); /* the call precedes its return address */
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
        print_offset(exception->ExceptionRecord->ExceptionAddress);
        print_stack_and_exit(EXIT_FAILURE);
    }
    return EXCEPTION_CONTINUE_SEARCH; /* a C++ exception, for example */
}

__attribute__((constructor)) static void install_handlers(void) {
    AddVectoredExceptionHandler(1, handle_exception);
    signal(SIGABRT, print_stack_and_exit); /* after a failed library assertion */
}
