CUDA_PATH ?= /usr/local/cuda

app: main.o kernels.o
	$(CC) $^ -L$(CUDA_PATH)/lib64 -lcudart -o $@

main.o: app.cu
	$(CUDA_PATH)/bin/nvcc -c $< -o $@

kernels.o: io.c
	$(CC) -c $< -o $@

run: app
	./app
