<script setup lang="ts">
import { X } from "@lucide/vue";
import { onBeforeUnmount, ref, useId } from "vue";

const MOST_TAGS = 20;
const TAG_LENGTH = 40;

const { tags } = defineProps<{ tags: string[]; known: string[] }>();
const emit = defineEmits<{ change: [tags: string[]] }>();

const typed = ref("");
const suggestions = useId();

function add(): void {
  const tag = typed.value.trim();
  typed.value = "";
  if (tag && !tags.includes(tag)) emit("change", [...tags, tag]);
}

const remove = (tag: string) =>
  emit(
    "change",
    tags.filter((other) => other !== tag),
  );

onBeforeUnmount(add);
</script>

<template>
  <div v-if="tags.length" class="row tags">
    <button
      v-for="tag in tags"
      :key="tag"
      class="row tag"
      :aria-label="`Remove the tag ${tag}`"
      @click="remove(tag)"
    >
      <span class="truncate">{{ tag }}</span> <X />
    </button>
  </div>
  <input
    v-model="typed"
    class="input"
    aria-label="Add a tag"
    :placeholder="tags.length < MOST_TAGS ? 'Add a tag' : `At most ${MOST_TAGS} tags`"
    :readonly="tags.length >= MOST_TAGS"
    :maxlength="TAG_LENGTH"
    :list="suggestions"
    @keydown.enter="$event.isComposing || add()"
    @blur="add"
  />
  <datalist :id="suggestions">
    <template v-for="tag in known" :key="tag"><option v-if="!tags.includes(tag)" :value="tag" /></template>
  </datalist>
</template>

<style scoped>
.tags {
  flex-wrap: wrap;
  gap: 4px;
}

.tag {
  gap: 2px;
  max-width: 100%;
  height: 22px;
  padding-right: 3px;
  background: var(--sunken);
  color: var(--text);
  font-size: 12px;
}
</style>
